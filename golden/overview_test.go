package golden

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

// withPrivateStore gives the project a store in Claude Code's folder, and returns the store's folder.
func withPrivateStore(t *testing.T, p *project, files storetest.Files) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(p.dir)
	if err != nil {
		t.Fatal(err)
	}
	config := t.TempDir()
	p.env = append(p.env, "CLAUDE_CONFIG_DIR="+config)
	folder := filepath.Join(config, "projects", claudecode.Slug(root))
	err = os.CopyFS(folder, files.FS())
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, "memory")
}

func TestTheRecipeSharesAPrivateStore(t *testing.T) {
	need(t, "bash", "jq")
	p := newProject(t, nil)
	store := withPrivateStore(t, p, storetest.Numbered(2, "a note"))
	_, section, _ := strings.Cut(read(t, "../docs/overview.md"), "\n## Share a private store")
	section, _, _ = strings.Cut(section, "\n## ")
	section = regexp.MustCompile(`(?m)^store=.*`).ReplaceAllLiteralString(section, "store='"+store+"'")
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1) {
		p.must("", "bash", "-c", block[1])
	}

	wantIn(t, read(t, filepath.Join(p.dir, ".claude", "settings.local.json")), `/.claude/memory"`)
	wantIn(t, p.must("", program, "stats"), ".claude/memory/MEMORY.md\n", "no problems in 2 topics")
}

func TestTheCommandsOnThePageMendTheFindings(t *testing.T) {
	need(t, "bash")
	stores := map[string]storetest.Files{
		"an orphan":    storetest.Numbered(2, "a note").With(storetest.Files{"lost.md": "# Lost\n\nA note.\n"}),
		"a long index": storetest.Numbered(230, "a note"),
	}
	for name, files := range stores {
		t.Run(name+" in a shared store", func(t *testing.T) {
			p := newProject(t, files)
			p.must("", "bash", "-c", firstCommandOnPage(t, p))
			p.must("", program, "validate", "--strict")
		})
		t.Run(name+" in a private store", func(t *testing.T) {
			p := newProject(t, nil)
			withPrivateStore(t, p, files)
			p.must("", "bash", "-c", firstCommandOnPage(t, p))
			p.must("", program, "validate", "--strict")
		})
		t.Run(name+" from any folder", func(t *testing.T) {
			p := newProject(t, files)
			p.must("", "bash", "-c", "cd ~ && "+firstCommandOnPage(t, p, "--all"))
			p.must("", program, "validate", "--strict")
		})
	}
}

func firstCommandOnPage(t *testing.T, p *project, flags ...string) string {
	t.Helper()
	page := p.must("", program, append([]string{"stats", "--format", "html"}, flags...)...)
	_, command, found := strings.Cut(page, `<p class="command"><code>`)
	if !found {
		t.Fatal("the page offers no command")
	}
	command, _, _ = strings.Cut(command, "</code>")
	return html.UnescapeString(command)
}

// --history must recognise the hook's own words, both as context and as the reason for a pause.
func TestHistoryCountsWhatTheHookShows(t *testing.T) {
	p := newProject(t, nil)
	store := withPrivateStore(t, p, storetest.Files{
		"MEMORY.md": "- [Infrastructure](infra.md) — ask first\n- [Lint](lint.md) — before a commit\n",
		"infra.md":  "---\ncommands: [terraform apply]\npause: true\n---\nAsk first.\n",
		"lint.md":   "---\ncommands: [git commit]\n---\nRun the linter.\n",
	})
	type reply struct {
		HookSpecificOutput struct{ AdditionalContext, PermissionDecisionReason json.RawMessage }
	}
	before := func(command string) reply {
		event := fmt.Sprintf(`{"hook_event_name": "PreToolUse", "session_id": %q, "cwd": %q, "tool_name": "Bash",
			"tool_input": {"command": %q}}`, command, p.dir, command)
		return decode[reply](t, p.must(event, program, "hook", "--state", t.TempDir()))
	}
	transcript := fmt.Sprintf(`{"type":"attachment","attachment":{"type":"hook_additional_context","content":[%s]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"c","is_error":true,"content":%s}]}}`,
		before("git commit").HookSpecificOutput.AdditionalContext,
		before("terraform apply").HookSpecificOutput.PermissionDecisionReason,
	)
	err := os.WriteFile(filepath.Join(filepath.Dir(store), "a.jsonl"), []byte(transcript), 0o600)
	if err != nil {
		t.Fatal(err)
	}

	output := p.must("", program, "stats", "--history", "--json")
	if strings.Count(output, `"shown": 1,`) != 2 {
		t.Errorf("want each topic shown once, from\n%s\nbut got\n%s", transcript, output)
	}
}

func TestThePageOfOneStoreShowsTheLastChange(t *testing.T) {
	p := newProject(t, storetest.Files{
		"MEMORY.md": "- [Deploy](deploy.md) — releases\n",
		"deploy.md": "---\nmodified: 2190-03-04\n---\nCanary first.\n",
	})
	wantIn(t, p.must("", program, "stats", "--format", "html"), "changed 2190-03-04")
}
