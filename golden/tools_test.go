package golden

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

var agentStores = storetest.Files{
	"../.claude/agent-memory/reviewer/MEMORY.md":      "- [Style](style-guide.md) — tabs\n",
	"../.claude/agent-memory/reviewer/style-guide.md": "Use tabs.\n",
	"../.claude/agent-memory/tester/MEMORY.md":        "# Tester\n- [Flaky tests](flaky.md)\n",
	"../.claude/agent-memory/tester/flaky.md":         "Retry once.\n",
}

// withGo lets a project build Go code from this machine's caches.
func (p *project) withGo() {
	p.t.Helper()
	need(p.t, "go")
	settings, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GOTOOLCHAIN", "GOFLAGS").Output()
	if err != nil {
		p.t.Fatal(err)
	}
	for name, value := range decode[map[string]string](p.t, string(settings)) {
		p.env = append(p.env, name+"="+value)
	}
}

func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds the program again")
	}
}

// publish commits the source as it is now to a repository of its own, and returns that one's URL and revision.
func publish(t *testing.T) (url, revision string) {
	t.Helper()
	p := newProject(t, nil)
	listed, err := exec.Command("git", "-C", "..", "ls-files", "--cached", "--others", "--exclude-standard", "--", "*.go", "go.*", ".pre-commit-hooks.yaml").Output()
	if err != nil {
		lack(t, "a Git checkout")
	}
	for name := range strings.FieldsSeq(string(listed)) {
		if content, err := os.ReadFile(filepath.Join("..", name)); err == nil { // a deleted file is still listed
			p.write(storetest.Files{"../" + name: string(content)})
		}
	}
	p.commit()
	return "file://" + filepath.ToSlash(p.dir), strings.TrimSpace(p.must("", "git", "rev-parse", "HEAD"))
}

// recipes returns the blocks of a language in the page of recipes.
func recipes(t *testing.T, language string) []string {
	t.Helper()
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, "../docs/recipes.md"), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func TestPreCommitBlocksACommitThatLosesMemory(t *testing.T) {
	slow(t)
	need(t, "pre-commit", "bash")
	url, revision := publish(t)
	config := regexp.MustCompile(`rev: .*`).ReplaceAllString(recipes(t, "yaml")[0], "rev: "+revision)
	p := newProject(t, agentStores.With(storetest.Files{
		"../.pre-commit-config.yaml": strings.Replace(config, "https://github.com/claude-memories/claude-memories", url, 1),
	}))
	p.withGo()
	p.must("", program, "index", ".")
	p.must("", "pre-commit", "install")
	p.commit()

	const folder = ".claude/agent-memory/"
	for change, want := range map[string][]string{
		"git mv " + folder + "reviewer/style-guide.md " + folder + "reviewer/style_guide.md": {"reviewer/MEMORY.md:1:11: error", "did you mean style_guide.md?", "| git apply"},
		"git rm " + folder + "tester/flaky.md":                                               {"tester/MEMORY.md:2:17: error: flaky.md does not exist"},
		"echo More. >> " + folder + "tester/flaky.md":                                        {"index.json is stale", "changed  flaky"},
	} {
		output, code := p.try("bash", "-c", change+" && git commit --all --message Change")
		if wantIn(t, output, want...); code == 0 {
			t.Errorf("%s was committed", change)
		}
		p.must("", "git", "reset", "--hard")
	}
}

func TestThePlainGitHookBlocksItToo(t *testing.T) {
	need(t, "bash")
	p := newProject(t, agentStores)
	p.must("", "bash", "-c", recipes(t, "sh")[0])
	p.commit()
	output, code := p.try("bash", "-c", "git rm .claude/agent-memory/tester/flaky.md && git commit --message Change")
	if wantIn(t, output, "MISSING_TOPIC_FILE"); code == 0 {
		t.Error("it was committed")
	}
}

func TestReviewdogReadsFindingsAndSuggestions(t *testing.T) {
	need(t, "reviewdog", "bash")
	p := withExamples(t)
	p.commit()
	p.must("", "git", "mv", "examples/memory/search.md", "examples/memory/Search.md")
	const reviewdog = " --format rdjsonl | reviewdog -f=rdjsonl -filter-mode=nofilter -reporter="
	run := func(pipeline string) string { return p.must("", "bash", "-c", program+" "+pipeline) }
	wantIn(t, run("validate ."+reviewdog+"local"), "MISSING_TOPIC_FILE")
	wantIn(t, run("validate ."+reviewdog+"rdjsonl"), `"examples/memory/MEMORY.md"`, `"suggestions"`, `"Search.md"`)
	wantIn(t, run("suggest examples/snapshot.json"+reviewdog+"local"), "payment-webhooks.md", "Create")
	wantIn(t, run("suggest examples/snapshot.json"+reviewdog+"rdjsonl"), `"examples/memory/payment-webhooks.md"`, `"Retry failed payment webhooks eight times"`)
}

func TestActionlintAcceptsTheWorkflowsOfTheDocs(t *testing.T) {
	need(t, "actionlint")
	p := newProject(t, storetest.Files{"../action/action.yml": read(t, "../action.yml")})
	workflows := recipes(t, "yaml")[1:]
	for _, workflow := range workflows {
		// As a local action, its inputs are checked too.
		p.write(storetest.Files{"../.github/workflows/memory.yml": strings.ReplaceAll(workflow, "claude-memories/claude-memories@main", "./action")})
		p.must("", "actionlint")
	}
	if len(workflows) == 0 {
		t.Error("the docs have no workflow")
	}
}

func TestTheActionsStepsAnnotateAndFail(t *testing.T) {
	slow(t)
	need(t, "bash")
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	if err := yaml.Unmarshal([]byte(read(t, "../action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	source, _ := filepath.Abs("..")
	temp := t.TempDir()
	p := newProject(t, storetest.Files{"MEMORY.md": "- [A](a.md)\n", "a.md": "", "b.md": ""})
	p.withGo()
	p.env = append(p.env, "GITHUB_ACTION_PATH="+source, "RUNNER_TEMP="+temp, "GITHUB_PATH="+filepath.Join(temp, "path"), "INPUT_PATH=.")
	p.must("", "bash", "-ec", action.Runs.Steps[1].Run)
	p.env = append(p.env, "PATH="+strings.TrimSpace(read(t, filepath.Join(temp, "path"))))
	for inputs, wantCode := range map[string]int{
		"INPUT_STRICT=false": 0, "INPUT_STRICT=true": 1, "INPUT_CHECK_INDEX=true": 1, "INPUT_ARGS='--notes\n--strict'": 1,
	} {
		output, code := p.try("bash", "-ec", inputs+"\n"+action.Runs.Steps[2].Run)
		if wantIn(t, output, "::warning file=memory/b.md,line=1"); code != wantCode {
			t.Errorf("with %s the exit code is %d", inputs, code)
		}
	}
}

func TestTheProgramLinksNoNetworkClient(t *testing.T) {
	need(t, "go")
	packages, err := exec.Command("go", "list", "-deps", "..").Output()
	if err != nil || regexp.MustCompile(`(?m)^(net|net/http|runtime/cgo)$`).Match(packages) {
		t.Errorf("%v\n%s", err, packages)
	}
}
