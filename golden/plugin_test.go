package golden

import (
	"path/filepath"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

func TestThePluginsManifestAgreesWithItsMarketplace(t *testing.T) {
	type marketplace struct {
		Plugins []struct{ Name string }
	}
	manifest := decode[map[string]any](t, read(t, "../.claude-plugin/plugin.json"))
	market := decode[marketplace](t, read(t, "../.claude-plugin/marketplace.json"))
	if manifest["hooks"] != nil {
		t.Error("the manifest lists hooks/hooks.json, which Claude Code already loads")
	}
	if manifest["name"] != market.Plugins[0].Name {
		t.Errorf("the manifest says %q, and the marketplace %q", manifest["name"], market.Plugins[0].Name)
	}
}

func TestThePluginsHooksRun(t *testing.T) {
	need(t, "bash")
	type hooksFile struct {
		Hooks map[string][]struct {
			Hooks []struct{ Command string }
		}
	}
	hooks := decode[hooksFile](t, read(t, "../hooks/hooks.json")).Hooks
	p := newProject(t, storetest.Files{
		"MEMORY.md": "- [Kafka](kafka.md) [R](rules.md) [G](gone.md)",
		"kafka.md":  "",
		"rules.md":  "---\npriority: core\n---\n",
	})
	p.env = append(p.env, "CLAUDE_PLUGIN_DATA="+filepath.Join(t.TempDir(), "plugin data"))
	fileNamedAt := map[string]string{
		"UserPromptSubmit": "kafka.md",
		"SessionStart":     "rules.md",
		"PostToolUse":      "gone.md",
	}
	for event, want := range fileNamedAt {
		input := `{"hook_event_name": "` + event + `", "session_id": "s", "prompt": "kafka",
			"tool_input": {"file_path": "memory/MEMORY.md"}}`
		wantIn(t, p.must(input, "bash", "-c", hooks[event][0].Hooks[0].Command), want)
	}
}
