package golden

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/gittest"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

// poolSource is long enough for Git to know it again after an edit.
var poolSource = "package cache\n\nfunc WarmPool() {}\n\nfunc DrainPool() {}\n" + numberedLines("// line", 30)

func numberedLines(start string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintln(&text, start, i)
	}
	return text.String()
}

// shopWithNote returns a repository with some code, and a store whose one topic says note.
func shopWithNote(t *testing.T, note string) *gittest.Repository {
	t.Helper()
	shop := gittest.New(t)
	shop.Commit("Start", gittest.Files{
		"src/cache/pool.go": poolSource,
		"src/jobs/sweep.go": "package jobs\n",
		"memory/MEMORY.md":  "- [Cache](cache.md)\n",
		"memory/cache.md":   note,
	})
	return shop
}

func removeSweep(shop *gittest.Repository) {
	shop.Git("rm", "--quiet", "src/jobs/sweep.go")
	shop.Commit("Drop the sweep", nil)
}

// projectIn lets the program run in a repository.
func projectIn(tb testing.TB, repository *gittest.Repository) *project {
	tb.Helper()
	env := append(slices.Clip(repository.Environ), "GORACE="+os.Getenv("GORACE"), "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))
	return &project{t: tb, dir: repository.Dir, env: env}
}

// findingsIn returns each finding of validate as "CODE file:line", with " fix" after one that has a fix.
func findingsIn(t *testing.T, repository *gittest.Repository, args ...string) []string {
	t.Helper()
	command := projectIn(t, repository).command(program, append([]string{"validate", "--json"}, args...)...)
	output, err := command.Output()
	if failed, isExit := errors.AsType[*exec.ExitError](err); isExit && failed.ExitCode() != 1 {
		t.Fatalf("validate %q: %s", args, failed.Stderr)
	}
	type finding struct {
		Code, Path string
		Line       int
		Fixable    bool
	}
	var findings []string
	for _, f := range decode[struct{ Findings []finding }](t, string(output)).Findings {
		text := fmt.Sprintf("%s %s:%d", f.Code, filepath.Base(f.Path), f.Line)
		if f.Fixable {
			text += " fix"
		}
		findings = append(findings, text)
	}
	return findings
}

func wantFindings(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the findings differ (-want +got):\n%s", diff)
	}
}

func TestAFixChangesOnlyThePartThatMoved(t *testing.T) {
	const note = "Plain src/cache/pool.go, and `src/cache/pool.go:12`.\n" +
		"[src/cache/pool.go](../src/cache/pool.go#L3) or [root](/src/cache/pool.go)\n" +
		"`src\\cache\\pool.go` beside src/jobs/sweep.go\n" +
		"All of `src/cache/`; run `go test ./src/cache`.\r\n" +
		"ROOT/src/cache/pool.go\n"
	shop := shopWithNote(t, "")
	before := strings.ReplaceAll(note, "ROOT", filepath.ToSlash(shop.Dir))
	shop.Commit("Note", gittest.Files{"memory/cache.md": before})
	shop.Move("src/cache", "src/pools")
	shop.Commit("Rename", nil)
	shop.Move("src/pools", "lib/池")
	shop.Commit("Move", nil)

	p := projectIn(t, shop)
	wantIn(t, p.must("", program, "validate", "--stale"),
		fmt.Sprintf(`src/cache/pool.go was moved in %.7s (2024-03-02, "Rename")`, shop.Git("rev-parse", "HEAD~1")),
		"hint: it is now lib/池/pool.go", "validate --stale --format diff | git apply")
	for _, format := range []string{"sarif", "rdjsonl"} {
		wantIn(t, p.must("", program, "validate", "--stale", "--format", format), `../lib/池/pool.go`)
	}
	p.must(p.must("", program, "validate", "--stale", "--format", "diff"), "git", "apply")
	want := strings.NewReplacer("src/cache", "lib/池", `src\cache`, `lib\池`).Replace(before)
	if diff := cmp.Diff(want, read(t, filepath.Join(shop.Dir, "memory", "cache.md"))); diff != "" {
		t.Error(diff)
	}
	wantFindings(t, findingsIn(t, shop, "--stale"))
}

func TestANewPathIsWrittenOnlyWhereItStaysAPath(t *testing.T) {
	shop := shopWithNote(t, "See src/cache/pool.go.\n`src/cache/pool.go`\n[pool](../src/cache/pool.go)\n")
	shop.Move("src/cache/pool.go", "-my lib/pool.go")
	shop.Commit("Move", nil)
	wantFindings(t, findingsIn(t, shop, "--stale"),
		"MOVED_PATH cache.md:1", "MOVED_PATH cache.md:2 fix", "MOVED_PATH cache.md:3 fix")
	wantIn(t, projectIn(t, shop).must("", program, "validate", "--stale", "--format", "diff"),
		"+`-my lib/pool.go`\n+[pool](../-my%20lib/pool.go)\n")
}

func TestALooseRenameAndAnEndingGetNoFix(t *testing.T) {
	shop := shopWithNote(t, "src/cache/pool.go\ncache/pool.go\n")
	shop.Move("src/cache/pool.go", "lib/pool.go")
	shop.Commit("Rework", gittest.Files{"lib/pool.go": poolSource + numberedLines("// more", 10)})
	wantFindings(t, findingsIn(t, shop, "--stale"), "MOVED_PATH cache.md:1", "REMOVED_PATH cache.md:2")
}

func TestWhenARemovedPathIsReported(t *testing.T) {
	const note = "Expiry is in `src/jobs/sweep.go`.\n"
	reported := []string{"REMOVED_PATH cache.md:1"}
	for name, test := range map[string]struct {
		// The files are written with the removal, or in a commit after it.
		with, after gittest.Files
		want        []string
	}{
		"untouched":           {want: reported},
		"another line edited": {after: gittest.Files{"memory/cache.md": note + "New.\n"}, want: reported},
		"only indented":       {after: gittest.Files{"memory/cache.md": "  " + note}, want: reported},
		"edited with it":      {with: gittest.Files{"memory/cache.md": "Never add `src/jobs/sweep.go`.\n"}},
		"mentioned again":     {after: gittest.Files{"memory/cache.md": note + "Skip jobs/sweep.go.\n"}},
		"ignored":             {with: gittest.Files{".gitignore": "src/jobs/*\n"}},
		"still an ending":     {after: gittest.Files{"web/src/jobs/sweep.go": "package web\n"}},
		"back again":          {after: gittest.Files{"src/jobs/sweep.go": "package again\n"}},
		"silenced": {
			after: gittest.Files{"memory/cache.md": "<!-- claude-memories: ignore REMOVED_PATH -->\n" + note},
		},
	} {
		t.Run(name, func(t *testing.T) {
			shop := shopWithNote(t, note)
			shop.Write(test.with)
			removeSweep(shop)
			shop.Commit("Later", test.after)
			wantFindings(t, findingsIn(t, shop, "--stale"), test.want...)
		})
	}
}

func TestWhatGitNeverHadOrOnlyVendoredIsSilent(t *testing.T) {
	shop := shopWithNote(t, "`config/local.env`, sweep.go, `vendor/x/a.go`, `neverDeclared`, other/src/jobs/sweep.go\n")
	shop.Commit("Vendor", gittest.Files{"vendor/x/a.go": "package x\n"})
	shop.Git("rm", "--quiet", "vendor/x/a.go")
	removeSweep(shop)
	wantFindings(t, findingsIn(t, shop, "--stale", "--since", "HEAD~2"))
}

func TestAStoreThatMovedKeepsItsAgeAndItsBaseline(t *testing.T) {
	shop := shopWithNote(t, "Expiry is in `src/jobs/sweep.go`.\n")
	removeSweep(shop)
	shop.Move("memory", "docs/memory")
	shop.Commit("Move the store", nil)
	wantFindings(t, findingsIn(t, shop, "--stale"), "REMOVED_PATH cache.md:1")

	shop.Write(gittest.Files{"baseline.json": projectIn(t, shop).must("", program, "validate", "--stale", "--json")})
	wantFindings(t, findingsIn(t, shop, "--stale", "--baseline", "baseline.json"))
}

func TestSinceSeesOnlyTheBranchsOwnChanges(t *testing.T) {
	shop := shopWithNote(t, "Expiry is in `src/jobs/sweep.go`.\nCall `WarmPool()`.\nThen `DrainPool()`.\n")
	removeSweep(shop)
	branch := shop.Worktree("feature")
	branch.Commit("Split the pool", gittest.Files{
		"src/cache/pool.go":  "package cache\n",
		"src/cache/drain.go": "package cache\n\nfunc DrainPool() {}\n",
		"README.md":          "WarmPool is fast.\n",
	})
	shop.Commit("Go on", gittest.Files{"src/new.go": "package src\n"})

	wantFindings(t, findingsIn(t, branch, "--since", "main"), "REMOVED_NAME cache.md:2")
	wantFindings(t, findingsIn(t, branch, "--stale"), "REMOVED_PATH cache.md:1")
	wantFindings(t, findingsIn(t, branch, "--stale", "--since", "main"),
		"REMOVED_PATH cache.md:1", "REMOVED_NAME cache.md:2")

	// A pull request is checked at its merge commit, and a clone of depth 2 has that and its parents only.
	shop.Git("merge", "--quiet", "--no-edit", "feature")
	wantFindings(t, findingsIn(t, shop.Clone("--depth=2"), "--since", "HEAD^1"), "REMOVED_NAME cache.md:2")
}

func TestAMergeAnswersOnlyForWhatItRemovedItself(t *testing.T) {
	shop := shopWithNote(t, "Expiry is in `src/jobs/sweep.go`.\nSee src/cache/pool.go.\nRun bin/warm.sh.\n")
	shop.Commit("Add a script", gittest.Files{"bin/warm.sh": "warm\n"})
	removeSweep(shop.Worktree("feature"))
	shop.Commit("Go on", gittest.Files{"src/new.go": "package src\n"})
	shop.Git("merge", "--quiet", "--no-commit", "feature")
	shop.Move("src/cache/pool.go", "src/pool.go")
	shop.Git("rm", "--quiet", "bin/warm.sh")
	shop.Commit("Merge", nil)

	merge, branch := shop.Git("rev-parse", "HEAD"), shop.Git("rev-parse", "feature")
	for _, flag := range []string{"--stale", "--since=HEAD^1"} {
		wantFindings(t, findingsIn(t, shop, flag),
			"REMOVED_PATH cache.md:1", "MOVED_PATH cache.md:2 fix", "REMOVED_PATH cache.md:3")
		wantIn(t, projectIn(t, shop).must("", program, "validate", flag),
			fmt.Sprintf("sweep.go was removed in %.7s", branch),
			fmt.Sprintf("pool.go was moved in %.7s", merge),
			fmt.Sprintf("warm.sh was removed in %.7s", merge))
	}
}

func TestStagedChecksWhatWillBeCommitted(t *testing.T) {
	shop := shopWithNote(t, "Expiry is in `src/jobs/sweep.go`.\nCall `WarmPool()`.\n")
	const memory = "- [Cache](cache.md)\n- [Tax](tax.md)\n"
	shop.Write(gittest.Files{
		"memory/MEMORY.md":  memory + storetest.Token + "\n",
		"src/cache/pool.go": "package cache\n",
	})
	shop.Git("add", "--all")
	shop.Git("rm", "--quiet", "--cached", "src/jobs/sweep.go")
	shop.Write(gittest.Files{"memory/MEMORY.md": memory, "memory/tax.md": "Not added.\n"})

	wantFindings(t, findingsIn(t, shop))
	wantFindings(t, findingsIn(t, shop, "--staged"),
		"MISSING_TOPIC_FILE MEMORY.md:2", "SECRET MEMORY.md:3", "REMOVED_PATH cache.md:1", "REMOVED_NAME cache.md:2")
}

func TestStagedWorksBeforeTheFirstCommitAndPassesOverAPrivateStore(t *testing.T) {
	shop := gittest.New(t)
	shop.Write(gittest.Files{
		"memory/MEMORY.md": "- [Gone](gone.md)\n",
		".claude/agent-memory-local/tester/MEMORY.md": "- [Gone too](gone.md)\n",
	})
	shop.Git("add", "memory")
	wantFindings(t, findingsIn(t, shop, "--staged", "--stale", "."), "MISSING_TOPIC_FILE MEMORY.md:1")
}

func TestClaudeCodesOwnStoreIsCheckedAgainstItsProject(t *testing.T) {
	shop := gittest.New(t)
	shop.Commit("Start", gittest.Files{"src/jobs/sweep.go": "package jobs\n", "src/cache/pool.go": poolSource})
	worktree := shop.Worktree("feature")
	removeSweep(worktree)
	worktree.Move("src/cache/pool.go", "src/pool.go")

	config := t.TempDir()
	slug := regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(shop.Dir, "-")
	store, _ := filepath.Rel(shop.Dir, filepath.Join(config, "projects", slug, "memory"))
	note := "Expiry is in `" + filepath.ToSlash(shop.Dir) + "/src/jobs/sweep.go`.\n"
	shop.Write(gittest.Files{
		store + "/MEMORY.md": "- [Early](early.md)\n- [Late](late.md)\n- The pool is in src/cache/pool.go.\n",
		store + "/early.md":  "---\nmodified: 2024-01-01\n---\n" + note,
		store + "/late.md":   note,
	})
	worktree.Environ = append(slices.Clip(worktree.Environ), "CLAUDE_CONFIG_DIR="+config)

	wantFindings(t, findingsIn(t, worktree, "--staged"), "MOVED_PATH MEMORY.md:3 fix")
	for _, flag := range []string{"--stale", "--since=main"} {
		wantFindings(t, findingsIn(t, worktree, flag), "MOVED_PATH MEMORY.md:3 fix", "REMOVED_PATH early.md:4")
	}
}

func TestAnIncompleteCloneGivesWhatItCanAndSaysSo(t *testing.T) {
	shop := shopWithNote(t, "Expiry is in `src/jobs/sweep.go`.\nSee src/cache/pool.go.\n")
	removeSweep(shop)
	shop.Move("src/cache/pool.go", "src/pool.go")
	shop.Commit("Rework", gittest.Files{"src/pool.go": poolSource + "// One more.\n"})
	for option, test := range map[string]struct {
		notice string
		want   []string
	}{
		"--depth=1":          {notice: "shallow"},
		"--depth=2":          {notice: "shallow", want: []string{"MOVED_PATH cache.md:2 fix"}},
		"--filter=blob:none": {notice: "partial", want: []string{"REMOVED_PATH cache.md:1", "REMOVED_PATH cache.md:2"}},
		"--filter=tree:0":    {notice: "partial"},
	} {
		clone := shop.Clone(option)
		objects := clone.Git("count-objects", "-v")
		wantFindings(t, findingsIn(t, clone, "--stale"), test.want...)
		output, _ := projectIn(t, clone).try(program, "validate", "--stale")
		wantIn(t, output, test.notice)
		if clone.Git("count-objects", "-v") != objects {
			t.Errorf("the clone with %s fetched something", option)
		}
	}
}

func TestAskingGitFailsWithTheCause(t *testing.T) {
	shop := shopWithNote(t, "Text.\n")
	withoutGit := projectIn(t, shop)
	executable, err := exec.LookPath(program)
	if err != nil {
		t.Fatal(err)
	}
	withoutGit.env = append(withoutGit.env, "PATH="+filepath.Dir(executable))
	withoutGit.must("", program, "validate")
	noRepository := &project{t: t, dir: t.TempDir(), env: shop.Environ}
	noRepository.write(storetest.Files{"MEMORY.md": ""})

	for _, test := range []struct {
		project    *project
		flag, want string
	}{
		{project: withoutGit, flag: "--staged", want: "git is not installed"},
		{project: noRepository, flag: "--stale", want: "is not a Git repository"},
		{project: projectIn(t, shop), flag: "--since=nothing", want: "--since nothing is no commit"},
		{project: projectIn(t, shop), flag: "--since=--all", want: "--since --all is no commit"},
		{project: projectIn(t, shop), flag: "--since=", want: "--since is empty"},
	} {
		output, code := test.project.try(program, "validate", test.flag)
		wantIn(t, output, test.want)
		if code != 2 {
			t.Errorf("%s: the exit code is %d", test.flag, code)
		}
	}
}

func TestACommitsSubjectShowsNoSecret(t *testing.T) {
	shop := shopWithNote(t, "Expiry is in `src/jobs/sweep.go`.\n")
	shop.Git("rm", "--quiet", "src/jobs/sweep.go")
	shop.Commit("Drop \x1b[2J "+storetest.Token, nil)
	output := projectIn(t, shop).must("", program, "validate", "--stale")
	wantIn(t, output, "REMOVED_PATH", "Drop")
	if strings.Contains(output, storetest.Token[8:]) || strings.Contains(output, "\x1b") {
		t.Errorf("got %q", output)
	}
}

func TestThePrintedCommandPatchesAStoreInAnotherRepository(t *testing.T) {
	need(t, "bash")
	// Without -p1, Git takes "notes/" in the patch for the folder that it runs in.
	dotfiles := gittest.New(t)
	dotfiles.Write(gittest.Files{
		"notes/MEMORY.md":  "- [A](notes/a.md)\n- [B](notes/b.md)\n",
		"notes/notes/a.md": "See [B](B.md).\n",
		"notes/notes/b.md": "B.\n",
	})
	p := projectIn(t, gittest.New(t))
	report := p.must("", program, "validate", filepath.Join(dotfiles.Dir, "notes"))
	_, command, _ := strings.Cut(report, "To fix 1: ")
	p.must("", "bash", "-c", command)
	if got := read(t, filepath.Join(dotfiles.Dir, "notes", "notes", "a.md")); got != "See [B](b.md).\n" {
		t.Errorf("after %s the note says %q", command, got)
	}
}
