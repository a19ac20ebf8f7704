package transcript_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/internal/transcript"
)

func TestResembles(t *testing.T) {
	for _, test := range []struct {
		data string
		want bool
	}{
		{`{"type": "summary"}` + "\n" + `{"type": "user", "sessionId": "s"}` + "\n" + `{"type": "ass`, true},
		{"\uFEFF" + `{"type": "session_meta", "payload": {}}`, true},
		{`{"sessionId": "s", "messages": []}`, true},
		{` [{"note": 1}, {"role": "user", "content": "Hello"}]`, true},
		{`{"version": 1, "items": [{"role": "user", "content": "Hello"}]}`, false},
		{`{"name": "shop", "type": "module"}`, false},
		{`[]`, false},
		{`# Notes`, false},
		{``, false},
	} {
		got := transcript.Resembles([]byte(test.data))
		if got != test.want {
			t.Errorf("%q: got %t, want %t", test.data, got, test.want)
		}
	}
}
