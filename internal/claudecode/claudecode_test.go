package claudecode_test

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

func TestSlug(t *testing.T) {
	for checkout, want := range map[string]string{
		"/srv/my_shop.v2":              "-srv-my-shop-v2",
		"/srv/字🚀":                      "-srv----",
		"/" + strings.Repeat("a", 250): "-" + strings.Repeat("a", 199),
	} {
		if got, cut := claudecode.Slug(checkout); got != want || cut != (len(checkout) > 200) {
			t.Errorf("Slug(%q) = %q, %v; want %q", checkout, got, cut, want)
		}
	}
}

func FuzzEvent(f *testing.F) {
	f.Add([]byte(`{"hook_event_name": "PostToolUse", "tool_input": {"file_path": "/a.md"}, "prompt": " <task-notification>"}`))
	f.Add([]byte("\xff\xfe{\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		event, err := jsonfile.Decode[claudecode.Event](data)
		if err != nil && !strings.HasPrefix(err.Error(), "is ") && !strings.HasPrefix(err.Error(), "has ") && !strings.HasPrefix(err.Error(), "looks ") {
			t.Fatalf("%q does not follow a file's name", err)
		}
		if event.IsNotification() && !strings.Contains(event.Prompt, "<task-notification>") {
			t.Fatalf("%q is taken for a notification", event.Prompt)
		}
	})
}
