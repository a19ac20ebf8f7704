package golden

import (
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/hook"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

func TestThePluginKeepsItsOldNameWorking(t *testing.T) {
	type plugin struct{ Name string }
	type marketplace struct {
		Plugins []plugin
		Renames map[string]string
	}
	name := decode[plugin](t, read(t, "../.claude-plugin/plugin.json")).Name
	market := decode[marketplace](t, read(t, "../.claude-plugin/marketplace.json"))
	if market.Plugins[0].Name != name || market.Renames["claude-memories"] != name {
		t.Errorf("the plugin is %q, and the marketplace has %+v", name, market)
	}
}

func TestClaudeCodesValidatorAcceptsThePlugin(t *testing.T) {
	need(t, "claude")
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	p := newProject(t, nil)
	p.env = append(p.env, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1")
	wantIn(t, p.must("", "claude", "plugin", "validate", root), "Validation passed")
}

// pluginCommands returns the shell commands that the plugin runs for each event.
func pluginCommands(t *testing.T) map[hook.EventName][]string {
	t.Helper()
	type hooksFile struct {
		Hooks map[hook.EventName][]struct {
			Hooks []struct{ Command string }
		}
	}
	commands := map[hook.EventName][]string{}
	for event, groups := range decode[hooksFile](t, read(t, "../hooks/hooks.json")).Hooks {
		for _, group := range groups {
			commands[event] = append(commands[event], group.Hooks[0].Command)
		}
	}
	return commands
}

func TestEveryHookOfThePluginAnswers(t *testing.T) {
	need(t, "bash")
	c := newConversation(t, warehouse.With(storetest.Files{"new.md": "`the belt is not level` is harmless.\n"}))
	c.env = append(c.env, "CLAUDE_PLUGIN_DATA="+filepath.Join(t.TempDir(), "plugin data"))
	commands := pluginCommands(t)
	for _, test := range []struct {
		event hook.Event
		want  string
	}{
		{hook.Event{Name: hook.SessionStart}, "tone.md"},
		{hook.Event{Name: hook.SubagentStart}, "tone.md"},
		{prompt("redis is evicting keys"), "cache.md"},
		{bash("git push"), "push.md"},
		{onFile(hook.PostToolUse, "Write", c.dir, "memory", "new.md"), "no entry"},
		{hook.Event{Name: hook.PostToolUseFailure, Error: "error: the belt is not level"}, "new.md"},
	} {
		input, err := json.Marshal(test.event)
		if err != nil {
			t.Fatal(err)
		}
		wantIn(t, c.must(string(input), "bash", "-c", commands[test.event.Name][0]), test.want)
		delete(commands, test.event.Name)
	}
	if len(commands) > 0 {
		t.Errorf("%v are not tested", slices.Collect(maps.Keys(commands)))
	}
}

func TestThePluginSaysOnceThatTheProgramIsMissing(t *testing.T) {
	need(t, "bash")
	bashPath, _ := exec.LookPath("bash") // need has found it
	p := newProject(t, nil)
	p.env = append(p.env, "PATH="+t.TempDir())
	for event, commands := range pluginCommands(t) {
		var output strings.Builder
		for _, command := range commands {
			output.WriteString(p.must("{}", bashPath, "-c", command))
		}
		if event == hook.SessionStart {
			wantIn(t, decode[hook.Reply](t, output.String()).ForUser, "PATH")
		} else if output.Len() > 0 {
			t.Errorf("%s says %s", event, &output)
		}
	}
}
