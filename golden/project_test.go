package golden

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

// A project is a Git repository with an empty home folder.
type project struct {
	t   testing.TB
	dir string
	env []string
}

func newProject(tb testing.TB, files storetest.Files) *project {
	tb.Helper()
	need(tb, "git")
	home := tb.TempDir()
	p := &project{t: tb, dir: tb.TempDir(), env: []string{
		"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "GORACE=" + os.Getenv("GORACE"),
		"HOME=" + home, "USERPROFILE=" + home, "GIT_CONFIG_NOSYSTEM=1",
		// Without this, the program warns on standard error under `go test -cover`.
		"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}}
	p.write(files)
	p.must("", "git", "init", "--quiet")
	return p
}

// withExamples returns a project that holds a copy of examples/.
func withExamples(t *testing.T) *project {
	t.Helper()
	p := newProject(t, nil)
	if err := os.CopyFS(filepath.Join(p.dir, "examples"), os.DirFS("../examples")); err != nil {
		t.Fatal(err)
	}
	_ = os.Remove(filepath.Join(p.dir, "examples", "memory", "index.json")) // left by someone who tried the README
	return p
}

func (p *project) write(files storetest.Files) {
	p.t.Helper()
	for name, content := range files {
		path := filepath.Join(p.dir, "memory", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			p.t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p *project) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Dir, command.Env = p.dir, p.env
	return command
}

// try returns everything that a command prints, and its exit code.
func (p *project) try(name string, args ...string) (string, int) {
	command := p.command(name, args...)
	output, _ := command.CombinedOutput() // the exit code tells
	return string(output), command.ProcessState.ExitCode()
}

// must returns the standard output of a command that has to succeed.
func (p *project) must(input, name string, args ...string) string {
	p.t.Helper()
	var stderr bytes.Buffer
	command := p.command(name, args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		p.t.Fatalf("%s %q: %v\n%s%s", name, args, err, output, &stderr)
	}
	return string(output)
}

func (p *project) commit() {
	p.t.Helper()
	p.must("", "git", "add", "--all")
	p.must("", "git", "commit", "--quiet", "--message", "Change")
}

// need skips a test whose tools are not installed, except where .ci/run has promised them.
func need(tb testing.TB, tools ...string) {
	tb.Helper()
	for _, tool := range tools {
		isBashOnWindows := tool == "bash" && runtime.GOOS == "windows" // it may be WSL's, with other paths
		if _, err := exec.LookPath(tool); err != nil || isBashOnWindows {
			lack(tb, tool)
		}
	}
}

func lack(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CLAUDE_MEMORIES_REQUIRE_TOOLS") != "" {
		tb.Fatalf("it needs %s", what)
	}
	tb.Skipf("it needs %s, which .ci/run provides", what)
}

func decode[Value any](t storetest.T, text string) Value {
	t.Helper()
	var value Value
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err, "\n", text)
	}
	return value
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
