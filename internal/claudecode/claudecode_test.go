package claudecode_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

func FuzzEvent(f *testing.F) {
	f.Add([]byte(`{"hook_event_name": "PostToolUse", "tool_input": {"file_path": "/a.md"}}`))
	f.Add([]byte(`{"prompt": " <task-notification>"}`))
	f.Add([]byte("\xff\xfe{\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		event, err := jsonfile.Decode[claudecode.Event](data)
		startsWith := func(verb string) bool { return strings.HasPrefix(err.Error(), verb) }
		if err != nil && !slices.ContainsFunc([]string{"is ", "has ", "looks "}, startsWith) {
			t.Fatalf("%q does not follow a file's name", err)
		}
		if event.IsNotification() && !strings.Contains(event.Prompt, "<task-notification>") {
			t.Fatalf("%q is taken for a notification", event.Prompt)
		}
	})
}
