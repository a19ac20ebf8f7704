package hook

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/internal/recall"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

func TestOnlyAgrees(t *testing.T) {
	for prompt, want := range map[string]bool{
		"yes":                        true,
		"Go ahead!":                  true,
		"はい":                         true,
		"Looks good, please do it":   true,
		"2":                          true,
		"お願いします":                     true,
		"好的，继续":                      true,
		"Да, давай":                  true,
		"pode seguir":                true,
		"why?":                       false,
		"fix the typo":               false,
		"looks broken":               false,
		"/clear":                     false,
		"いいえ":                        false,
		"好像不对":                       false,
		"нет":                        false,
		"não":                        false,
		"No, wait":                   false,
		"yes, but first rename this": false,
		"":                           false,
	} {
		if got := onlyAgrees(prompt); got != want {
			t.Errorf("%q: got %v", prompt, got)
		}
	}
}

func TestAWindowsPathIsMadeRelative(t *testing.T) {
	s := site{roots: rootsOf(`C:\work\shop`, `C:\work\shop\web`)}
	got, _ := s.momentOfCall("Edit", ToolInput{FilePath: `C:\work\shop\web\cart.ts`})
	if want := (recall.Moment{File: "web/cart.ts", Edits: true}); got != want {
		t.Errorf("got %+v", got)
	}
}

// No event may give a pick without a reason, or a note that the library does not have.
func FuzzEvent(f *testing.F) {
	f.Add(`{"prompt": "push the redis fix", "error": "ENOSPC",
		"tool_name": "Bash", "tool_input": {"command": "make x"}}`)
	topics := storetest.Files{
		"MEMORY.md": "",
		"push.md":   "---\ntype: feedback\n---\nRedis has ENOSPC after `make x`.\n",
	}.Read(f).Topics
	library := recall.NewLibrary(topics)
	f.Fuzz(func(t *testing.T, input string) {
		event, err := jsonfile.Decode[Event]([]byte(input))
		if err != nil {
			return
		}
		call, _ := site{roots: []string{"/shop"}}.momentOfCall(event.Tool, event.Input)
		for _, moment := range []recall.Moment{call, {Prompt: event.Prompt}, {Error: event.Error}} {
			for _, pick := range library.Recall(moment) {
				if pick.Note != 0 || strings.TrimSpace(pick.Reason) == "" {
					t.Errorf("%+v gives %+v", moment, pick)
				}
			}
		}
	})
}
