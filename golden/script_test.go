package golden

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/claude-memories/claude-memories/commands"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

const program = "claude-memories"

var update = flag.Bool("update", false, "rewrite the expected output in scripts and docs")

// TestMain puts the program on PATH, for every test of this package.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){program: func() { os.Exit(commands.Run(os.Args[1:])) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			work, err := filepath.EvalSymlinks(env.WorkDir)
			slug := claudecode.Slug(filepath.Join(work, "shop"))
			env.Vars = append(env.Vars, "HOME="+home, "USERPROFILE="+home, "SHOP_SLUG="+slug,
				"REAL_WORK="+filepath.ToSlash(work), "TOKEN="+storetest.Token, "GIT_CONFIG_NOSYSTEM=1")
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "save": save, "fill": fill},
	})
}

// exits CODE ARGS... runs the program and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec(program, args[1:]...)); ok {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", code, args[0])
	}
}

var (
	layouts = map[string]func(string) string{
		"crlf":   strings.NewReplacer("\n", "\r\n").Replace,
		"cr":     strings.NewReplacer("\n", "\r").Replace,
		"spaced": func(text string) string { return "\n" + strings.ReplaceAll(text, "\n", "  \n") + "\n\n" },
	}
	encodings = map[string]encoding.Encoding{
		"bom":    unicode.UTF8BOM,
		"utf16":  unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"cp1252": charmap.Windows1252,
	}
)

// save WAY FILE... saves files again, in one of the layouts or encodings.
func save(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args[1:] {
		text, err := textfile.Decode(ts.ReadFile(name))
		ts.Check(err)
		if layOut := layouts[args[0]]; layOut != nil {
			text = layOut(text)
		} else {
			text, err = encodings[args[0]].NewEncoder().String(text)
			ts.Check(err)
		}
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o600))
	}
}

// fill FILE COUNT TEXT appends TEXT, which has Go's escapes, COUNT times. Each %d in it counts.
func fill(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[2], `"`, `\"`) + `"`)
	ts.Check(err)
	content, _ := os.ReadFile(ts.MkAbs(args[0])) // it may be new
	for i := range count {
		content = append(content, strings.ReplaceAll(text, "%d", strconv.Itoa(i+1))...)
	}
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o700))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), content, 0o600))
}
