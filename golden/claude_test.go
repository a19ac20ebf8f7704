package golden

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

// A scriptedModel stands in for the Messages API. It runs one shell command a turn, and keeps what it is sent.
type scriptedModel struct {
	commands []string

	lock sync.Mutex
	// requests[i] is what the model had been told before it ran commands[i].
	requests []string
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.URL.Path != "/v1/messages" {
		http.NotFound(w, r)
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	turn := len(m.commands)
	if strings.Contains(string(body), `"name":"Bash"`) { // a request without tools is not part of the conversation
		turn = len(m.requests)
		m.requests = append(m.requests, string(body))
	}

	block, delta, stop := `{"type": "text", "text": ""}`, `{"type": "text_delta", "text": "Done."}`, "end_turn"
	if turn < len(m.commands) {
		block = fmt.Sprintf(`{"type": "tool_use", "id": "toolu_%d", "name": "Bash", "input": {}}`, turn)
		input := fmt.Sprintf(`{"command": %q}`, m.commands[turn])
		delta, stop = fmt.Sprintf(`{"type": "input_json_delta", "partial_json": %q}`, input), "tool_use"
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(event, fields string) {
		_, _ = fmt.Fprintf(w, "event: %s\ndata: {\"type\": %q%s}\n\n", event, event, fields) // a loss fails the test
	}
	send("message_start", fmt.Sprintf(`, "message": {"id": "msg_%d", "type": "message", "role": "assistant", `+
		`"model": "scripted", "content": [], "usage": {"input_tokens": 1, "output_tokens": 1}}`, turn))
	send("content_block_start", `, "index": 0, "content_block": `+block)
	send("content_block_delta", `, "index": 0, "delta": `+delta)
	send("content_block_stop", `, "index": 0`)
	send("message_delta", `, "delta": {"stop_reason": "`+stop+`"}, "usage": {"output_tokens": 1}`)
	send("message_stop", "")
}

// moveToPrivateStore moves the project's memory to the folder in which we expect Claude Code to keep its own.
func (c conversation) moveToPrivateStore(config string) {
	c.t.Helper()
	slug := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:_.~ `, r) {
			return '-'
		}
		return r
	}, c.dir)
	folder := filepath.Join(config, "projects", slug)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		c.t.Fatal(err)
	}
	if err := os.Rename(filepath.Join(c.dir, "memory"), filepath.Join(folder, "memory")); err != nil {
		c.t.Fatal(err)
	}
}

func TestNotesReachTheModelInARunningClaudeCode(t *testing.T) {
	need(t, "claude", "bash")
	plugin, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	model := &scriptedModel{commands: []string{
		"git push", "touch wiped", "touch wiped", "echo the belt is not level; exit 1",
	}}
	server := httptest.NewServer(model)
	defer server.Close()
	c := newConversation(t, warehouse.With(storetest.Files{
		"stock.md":  "---\ncommands: [touch wiped]\npause: true\n---\nCount the shelves first.\n",
		"sorter.md": "After `the belt is not level`, turn the left foot.\n",
	}))
	config := t.TempDir()
	c.moveToPrivateStore(config)
	c.env = append(c.env, "CLAUDE_CONFIG_DIR="+config, "ANTHROPIC_BASE_URL="+server.URL, "ANTHROPIC_API_KEY=made-up",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1")

	output := c.must("redis is evicting keys", "claude", "--print", "--output-format", "json",
		"--plugin-dir", plugin, "--permission-mode", "default", "--allowedTools", "Bash")
	server.Close() // nothing writes to the model after this

	newInEachRequest := [][]string{
		{"wiping the stock table", "Be brief.", "allkeys-lru"}, // the first is from MEMORY.md, which Claude Code loads
		{"Run the linter."},
		{"paused this call", "Count the shelves first."},
		{},
		{"turn the left foot"},
	}
	if len(model.requests) != len(newInEachRequest) {
		t.Fatalf("the model got %d requests: %s", len(model.requests), output)
	}
	for i, texts := range newInEachRequest {
		for _, text := range texts {
			cameEarly := i > 0 && strings.Contains(model.requests[i-1], text)
			if cameEarly || !strings.Contains(model.requests[i], text) {
				t.Errorf("request %d is not the first to have %q", i, text)
			}
		}
	}
	type result struct {
		Denials []json.RawMessage `json:"permission_denials"`
	}
	_, err = os.Stat(filepath.Join(c.dir, "wiped"))
	if denials := decode[result](t, output).Denials; len(denials) != 1 || err != nil {
		t.Errorf("the repeated call gave %v, after these denials: %s", err, denials)
	}
}
