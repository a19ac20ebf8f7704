package golden

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/xeipuuv/gojsonschema"

	"github.com/claude-memories/claude-memories/internal/hook"
)

// codexSchema returns one of the JSON schemas that Codex publishes, from the copy that is built into its program.
func codexSchema(t *testing.T, codex []byte, title string) gojsonschema.JSONLoader {
	t.Helper()
	end := bytes.Index(codex, []byte(`"title": "`+title+`"`))
	start := bytes.LastIndex(codex[:max(end, 0)], []byte("{\n  \"$schema\""))
	if start < 0 {
		t.Fatalf("Codex has no schema %s", title)
	}
	var schema json.RawMessage
	if err := json.NewDecoder(bytes.NewReader(codex[start:])).Decode(&schema); err != nil {
		t.Fatal(err)
	}
	return gojsonschema.NewBytesLoader(schema)
}

func TestCodexAcceptsEveryKindOfReply(t *testing.T) {
	codex, err := os.ReadFile(os.Getenv("CODEX_BINARY"))
	if err != nil {
		lack(t, "Codex's program in CODEX_BINARY")
	}
	c := newConversation(t, warehouse)
	check := func(title string, event hook.Event) {
		event.TurnID = "turn"
		reply := c.sendRaw(event)
		result, err := gojsonschema.Validate(codexSchema(t, codex, title), gojsonschema.NewStringLoader(reply))
		if err != nil {
			t.Fatalf("%s, for the reply %q: %v", title, reply, err)
		}
		if !result.Valid() {
			t.Errorf("%s refuses %s: %v", title, reply, result.Errors())
		}
	}
	check("session-start.command.output", hook.Event{Name: hook.SessionStart, Source: "startup"})
	check("user-prompt-submit.command.output", prompt("redis is evicting keys"))
	check("pre-tool-use.command.output", bash("git push"))
	check("pre-tool-use.command.output", bash("make wipe"))

	c.state = c.dir + "/memory/MEMORY.md/state" // the reply then has a message for the user too
	check("user-prompt-submit.command.output", prompt("redis is evicting keys"))
}
