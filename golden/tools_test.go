package golden

// These tests run the recipes of docs/recipes.md with the real tools.

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

const (
	publicURL   = "https://github.com/claude-memories/claude-memories"
	agentFolder = ".claude/agent-memory/"
)

var agentStores = storetest.Files{
	"../" + agentFolder + "reviewer/MEMORY.md":      "- [Style](style-guide.md) — tabs\n",
	"../" + agentFolder + "reviewer/style-guide.md": "Use tabs, as tools/lint.sh checks.\n",
	"../" + agentFolder + "tester/MEMORY.md":        "# Tester\n- [Flaky tests](flaky.md)\n",
	"../" + agentFolder + "tester/flaky.md":         "Retry once.\n",
	"../tools/lint.sh":                              "gofmt -l .\n",
}

// withGo lets a project build Go code from this machine's caches.
func (p *project) withGo() {
	p.t.Helper()
	need(p.t, "go")
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GOTOOLCHAIN", "GOFLAGS"}
	settings, err := exec.Command("go", append([]string{"env", "-json"}, names...)...).Output()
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
	list := exec.Command("git", "-C", "..", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	listed, err := list.Output()
	if err != nil {
		lack(t, "a Git checkout")
	}
	for name := range strings.SplitSeq(string(listed), "\x00") {
		if content, err := os.ReadFile(filepath.Join("..", name)); err == nil { // a deleted file is still listed
			p.write(storetest.Files{"../" + name: string(content)})
		}
	}
	p.commit()
	return "file://" + filepath.ToSlash(p.dir), strings.TrimSpace(p.must("", "git", "rev-parse", "HEAD"))
}

// recipes returns the code blocks of the page of recipes that have some text in them.
func recipes(t *testing.T, containing string) []string {
	t.Helper()
	var blocks []string
	codeBlock := regexp.MustCompile("(?s)```[a-z]+\n(.*?)```")
	for _, match := range codeBlock.FindAllStringSubmatch(read(t, "../docs/recipes.md"), -1) {
		if strings.Contains(match[1], containing) {
			blocks = append(blocks, match[1])
		}
	}
	if len(blocks) == 0 {
		t.Fatalf("no recipe has %q", containing)
	}
	return blocks
}

// A commitAttempt is a shell command that ends in "git commit", and what a hook should make of it.
type commitAttempt struct {
	script    string
	isBlocked bool
	want      []string
}

// commitAttempts are those that every hook recipe must judge rightly.
var commitAttempts = []commitAttempt{
	{
		script:    "git mv reviewer/style-guide.md reviewer/style_guide.md && git commit -m Change",
		isBlocked: true,
		want:      []string{"reviewer/MEMORY.md:1:11: error", "did you mean style_guide.md?", "| git apply"},
	},
	{
		script: "echo New. > tester/new.md && echo '- [New](new.md)' >> tester/MEMORY.md && " +
			"git commit --all -m Change",
		isBlocked: true,
		want:      []string{"new.md does not exist"},
	},
	{
		script: "echo " + storetest.Token + " >> tester/flaky.md && git add . && " +
			"echo Retry once. > tester/flaky.md && git commit -m Change",
		isBlocked: true,
		want:      []string{"[SECRET]"},
	},
	{
		script: "git mv ../../tools/lint.sh ../../tools/check.sh && git commit -m Change",
		want:   []string{"tools/lint.sh was moved in the staged change", "it is now tools/check.sh"},
	},
}

// attemptCommits runs each attempt in the folder of the agents' stores, and then undoes it.
func attemptCommits(t *testing.T, p *project, attempts []commitAttempt) {
	t.Helper()
	start := strings.TrimSpace(p.must("", "git", "rev-parse", "HEAD"))
	for _, attempt := range attempts {
		output, code := p.try("bash", "-c", "cd "+agentFolder+" && "+attempt.script)
		wantIn(t, output, attempt.want...)
		if isBlocked := code != 0; isBlocked != attempt.isBlocked {
			t.Errorf("%s: the exit code is %d\n%s", attempt.script, code, output)
		}
		p.must("", "git", "reset", "--hard", start)
		p.must("", "git", "clean", "--force")
	}
}

func TestPreCommitChecksWhatIsStaged(t *testing.T) {
	slow(t)
	need(t, "pre-commit", "bash")
	url, revision := publish(t)
	config := regexp.MustCompile(`rev: .*`).ReplaceAllString(recipes(t, "repos:")[0], "rev: "+revision)
	p := newProject(t, agentStores.With(storetest.Files{
		"../.pre-commit-config.yaml": strings.Replace(config, publicURL, url, 1),
	}))
	p.withGo()
	p.must("", program, "index", ".")
	p.must("", "pre-commit", "install")
	p.commit()
	attemptCommits(t, p, append(slices.Clip(commitAttempts), commitAttempt{
		script:    "echo More. >> tester/flaky.md && git commit --all -m Change",
		isBlocked: true,
		want:      []string{"index.json is stale", "changed  flaky"},
	}))
}

func TestThePlainGitHookChecksWhatIsStaged(t *testing.T) {
	need(t, "bash")
	p := newProject(t, agentStores)
	p.must("", "bash", "-ec", recipes(t, "hooks/pre-commit")[0])
	p.commit()
	attemptCommits(t, p, commitAttempts)

	// In a linked work tree, Git tells the hook where the repository is through the environment.
	linked := &project{t: t, dir: t.TempDir(), env: p.env}
	p.must("", "git", "worktree", "add", "--quiet", "--detach", linked.dir)
	attemptCommits(t, linked, commitAttempts)
}

func TestTheBaselineRecipeSilencesWhatIsKnown(t *testing.T) {
	need(t, "bash")
	p := newProject(t, storetest.Files{"MEMORY.md": "- [Gone](gone.md)\n"})
	wantIn(t, p.must("", "bash", "-c", recipes(t, "--baseline")[0]), "No problems")
}

func TestTheProgramLinksNoNetworkClient(t *testing.T) {
	need(t, "go")
	packages, err := exec.Command("go", "list", "-deps", "..").Output()
	if err != nil || regexp.MustCompile(`(?m)^(net|net/http|runtime/cgo)$`).Match(packages) {
		t.Errorf("%v\n%s", err, packages)
	}
}
