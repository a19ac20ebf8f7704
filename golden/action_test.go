package golden

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/claude-memories/claude-memories/internal/gittest"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

// actionScripts returns the scripts of the action's two steps. A step that is another action could change the job.
func actionScripts(t *testing.T) (build, check string) {
	t.Helper()
	var action struct {
		Runs struct{ Steps []struct{ Run, Uses string } }
	}
	if err := yaml.Unmarshal([]byte(read(t, "../action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	steps := action.Runs.Steps
	if len(steps) != 2 || steps[0].Uses+steps[1].Uses != "" {
		t.Fatalf("the steps are %+v", steps)
	}
	return steps[0].Run, steps[1].Run
}

func TestActionlintAcceptsTheWorkflowsOfTheDocs(t *testing.T) {
	need(t, "actionlint")
	p := newProject(t, storetest.Files{"../action/action.yml": read(t, "../action.yml")})
	for _, workflow := range recipes(t, "runs-on:") {
		// As a local action, its inputs are checked too.
		local := strings.ReplaceAll(workflow, "claude-memories/claude-memories@main", "./action")
		p.write(storetest.Files{"../.github/workflows/memory.yml": local})
		p.must("", "actionlint")
	}
}

func TestTheActionBuildsAndLeavesTheCallersGoAlone(t *testing.T) {
	slow(t)
	need(t, "bash")
	build, _ := actionScripts(t)
	source, _ := filepath.Abs("..")
	temp := t.TempDir()
	pathFile, envFile := filepath.Join(temp, "path"), filepath.Join(temp, "env")
	p := newProject(t, nil)
	p.withGo()
	p.env = append(p.env, "GITHUB_ACTION_PATH="+source, "RUNNER_TEMP="+temp)
	p.env = append(p.env, "GITHUB_PATH="+pathFile, "GITHUB_ENV="+envFile)
	// The caller's job may be set up to build for another system.
	p.env = append(p.env, "GOOS=plan9", "GOFLAGS=-mod=vendor")
	p.must("", "bash", "-ec", build)

	added := strings.TrimSpace(read(t, pathFile))
	p.must("", filepath.Join(added, program), "--version")
	if entries, _ := os.ReadDir(added); len(entries) != 1 {
		t.Errorf("the PATH gained %v", entries)
	}
	if _, err := os.Stat(envFile); err == nil {
		t.Error("it set variables for later steps")
	}
	output, code := p.try("bash", "-ec", "PATH=\n"+build)
	wantIn(t, output, "::error", "no Go 1.21 or later")
	if code == 0 {
		t.Error("without Go, the step passed")
	}
}

func TestTheActionsInputs(t *testing.T) {
	need(t, "bash")
	_, check := actionScripts(t)
	shop := shopWithNote(t, "Expiry is in `src/jobs/sweep.go`.\n")
	shop.Commit("Add an orphan", gittest.Files{"memory/b.md": ""})
	base := shop.Git("rev-parse", "HEAD")
	removeSweep(shop)
	shallow := shop.Clone("--depth=1")

	const (
		orphan  = "::warning file=memory/b.md,line=1"
		removed = "::warning file=memory/cache.md,line=1,col=15,title=REMOVED_PATH"
	)
	for _, test := range []struct {
		checkout     *gittest.Repository
		inputs, want string
		code         int
	}{
		{checkout: shop, inputs: "INPUT_STRICT=false", want: orphan},
		{checkout: shop, inputs: "INPUT_STRICT=true", want: orphan, code: 1},
		{checkout: shop, inputs: "INPUT_CHECK_INDEX=true", want: orphan, code: 1},
		{checkout: shop, inputs: "INPUT_ARGS='--stale\n--strict'", want: removed, code: 1},
		{checkout: shop, inputs: "INPUT_SINCE=" + base, want: removed},
		{checkout: shop, inputs: "INPUT_SINCE=" + base + " INPUT_PATH=memory/MEMORY.md", want: removed},
		{checkout: shop, inputs: "INPUT_SINCE=mian", want: "mian is no commit", code: 2},
		{checkout: shop.Clone("--depth=2"), inputs: "INPUT_SINCE=" + base, want: removed},
		{checkout: shallow, inputs: "INPUT_SINCE=" + base, want: "fetch-depth: 0.\n" + orphan},
	} {
		output, code := projectIn(t, test.checkout).try("bash", "-ec", "INPUT_PATH=.\n"+test.inputs+"\n"+check)
		wantIn(t, output, test.want)
		if code != test.code {
			t.Errorf("with %s the exit code is %d", test.inputs, code)
		}
	}
}
