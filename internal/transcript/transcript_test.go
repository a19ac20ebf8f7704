package transcript_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/transcript"
)

func Example() {
	reader := transcript.NewReader(strings.NewReader(`{"type":"user","message":{"content":"run the tests"}}
{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Bash","input":{"command":"make test"}}]}}
{"type":"user","mess`))
	for step := range reader.Steps() {
		if step.Kind == transcript.Prompt {
			fmt.Println(step.Line, step.Text)
		} else {
			fmt.Println(step.Line, step.Tool, string(step.Input))
		}
	}
	fmt.Printf("%+v\n", reader.Skipped())
	// Output:
	// 1 run the tests
	// 2 Bash {"command":"make test"}
	// {Count:1 FirstLine:3}
}

func userSays(content string) string {
	return `{"type":"user","message":{"role":"user","content":` + content + `}}`
}

func attached(fields string) string {
	return `{"type":"attachment","attachment":{` + fields + `}}`
}

func prompt(text string) []transcript.Step {
	return []transcript.Step{{Kind: transcript.Prompt, Line: 1, Text: text}}
}

var recordCases = map[string]struct {
	input string
	want  []transcript.Step
}{
	"string":          {input: userSays(`"fix it"`), want: prompt("fix it")},
	"pasted HTML":     {input: userSays(`"<div> is empty"`), want: prompt("<div> is empty")},
	"byte-order mark": {input: "\uFEFF" + userSays(`"fix it"`) + "\r\n", want: prompt("fix it")},
	"blocks": {
		input: userSays(`[{"type":"text","text":"look"},{"type":"image"},{"type":"text","text":"here"}]`),
		want:  prompt("look\nhere"),
	},
	"pasted image": {
		input: userSays(`[{"type":"image","source":{"data":"` + strings.Repeat("QUJD", 2000) + `"}},` +
			`{"data":"` + strings.Repeat("x", 5000) + `\""},{"type":"text","text":"why?"}]`),
		want: prompt("why?"),
	},
	"editor notices": {
		input: userSays(`"<ide_opened_file>a.go</ide_opened_file>\n<ide_selection>x</ide_selection> why?"`),
		want:  prompt("why?"),
	},
	"field of a new type": {
		input: `{"type":"user","cwd":{"path":"/a"},"message":{"content":"go on"}}`,
		want:  prompt("go on"),
	},
	"queued prompt": {
		input: attached(`"type":"queued_command","origin":{"kind":"human"},"prompt":[{"type":"text","text":"wait"}]`),
		want:  prompt("wait"),
	},
	"queued shell command": {input: attached(`"type":"queued_command","commandMode":"bash","prompt":"ls"`)},
	"queued by a machine":  {input: attached(`"type":"queued_command","origin":{"kind":"peer"},"prompt":"hi"`)},
	"notification":         {input: userSays(`"<task-notification>done</task-notification> Read the output."`)},
	"interruption":         {input: userSays(`[{"type":"text","text":"[Request interrupted by user]"}]`)},
	"meta":                 {input: `{"type":"user","isMeta":true,"message":{"content":"Caveat"}}`},
	"subagent's task":      {input: `{"type":"user","isSidechain":true,"message":{"content":"explore"}}`},
	"machine's prompt":     {input: `{"type":"user","origin":{"kind":"cron"},"message":{"content":"poll"}}`},
	"successful result":    {input: userSays(`[{"type":"tool_result","content":"ok"},{"type":"text","text":"x"}]`)},
	"unknown record":       {input: `{"type":"novelty","message":7,"attachment":[]}`},
	"repeat of a hook":     {input: attached(`"type":"hook_success","content":"see a.md"`)},
	"failed call": {
		input: userSays(`[{"type":"tool_result","tool_use_id":"c1","is_error":true,"content":"Exit code 2"}]`),
		want:  []transcript.Step{{Kind: transcript.FailedCall, Line: 1, CallID: "c1", Text: "Exit code 2"}},
	},
	"subagent's call": {
		input: `{"type":"assistant","uuid":"u","sessionId":"s","cwd":"/app","isSidechain":true,"agentId":"a",` +
			`"timestamp":"2026-03-04T05:06:07.000Z","message":{"content":[{"type":"thinking"},` +
			`{"type":"tool_use","id":"c1","name":"Read","input":{"file_path":"/app/a.go"}}]}}`,
		want: []transcript.Step{{
			Kind: transcript.ToolCall, Line: 1, RecordID: "u", SessionID: "s", Dir: "/app",
			Subagent: true, AgentID: "a",
			Time:   time.Date(2026, time.March, 4, 5, 6, 7, 0, time.UTC),
			CallID: "c1", Tool: "Read", Input: json.RawMessage(`{"file_path":"/app/a.go"}`),
		}},
	},
	"compaction with a boundary": {
		input: `{"type":"system","subtype":"compact_boundary"}` + "\n" + `{"type":"user","isCompactSummary":true}`,
		want:  []transcript.Step{{Kind: transcript.Compaction, Line: 1}},
	},
	"compaction without a boundary": {
		input: `{"type":"user","isCompactSummary":true,"message":{"content":"Summary"}}`,
		want:  []transcript.Step{{Kind: transcript.Compaction, Line: 1}},
	},
	"reply": {
		input: `{"type":"assistant","message":{"content":[{"type":"text","text":"Shall I push?"}]}}`,
		want:  []transcript.Step{{Kind: transcript.Reply, Line: 1, Text: "Shall I push?"}},
	},
	"hook context": {
		input: attached(`"type":"hook_additional_context","content":["one","two"]`),
		want:  []transcript.Step{{Kind: transcript.HookContext, Line: 1, Text: "one\ntwo"}},
	},
	"built-in recall": {
		input: attached(`"type":"relevant_memories","memories":[{"path":"/m/a.md"}]`),
		want:  []transcript.Step{{Kind: transcript.BuiltInRecall, Line: 1, Paths: []string{"/m/a.md"}}},
	},
}

func TestRecords(t *testing.T) {
	for name, test := range recordCases {
		t.Run(name, func(t *testing.T) {
			reader := transcript.NewReader(strings.NewReader(test.input))
			diff := cmp.Diff(test.want, slices.Collect(reader.Steps()))
			if diff != "" {
				t.Errorf("steps (-want +got):\n%s", diff)
			}
			if reader.Err() != nil || reader.Skipped().Count != 0 {
				t.Errorf("error %v, skipped %+v", reader.Err(), reader.Skipped())
			}
		})
	}
}

func linesOfSteps(reader *transcript.Reader) []int {
	var lines []int
	for step := range reader.Steps() {
		lines = append(lines, step.Line)
	}
	return lines
}

func TestBadLinesCostOnlyThemselves(t *testing.T) {
	good := userSays(`"hello"`)
	long := userSays(`"` + strings.Repeat("a", 1<<20) + `"`)
	tooLong := userSays(`"` + strings.Repeat("a", 17<<20) + `"`)
	lines := []string{good, "", `{"type":"user","message":{}`, long, tooLong, good, "\x00\x00", good[:20]}
	reader := transcript.NewReader(strings.NewReader(strings.Join(lines, "\n")))

	got := linesOfSteps(reader)
	if !slices.Equal(got, []int{1, 4, 6}) {
		t.Errorf("steps are on lines %v, want 1, 4 and 6", got)
	}
	if reader.Skipped() != (transcript.Skipped{Count: 4, FirstLine: 3}) {
		t.Errorf("skipped %+v, want 4 lines from line 3", reader.Skipped())
	}
}

func TestFilterKeepsLineNumbersAndFindsTornLines(t *testing.T) {
	reader := transcript.NewReader(strings.NewReader(userSays(`"one"`) + "\n" + userSays(`"two"`) + "\n" + `{"ty`))
	reader.Filter = func(line []byte) bool { return bytes.Contains(line, []byte("two")) }
	got := linesOfSteps(reader)
	if !slices.Equal(got, []int{2}) || reader.Skipped().FirstLine != 3 {
		t.Errorf("steps on lines %v, skipped %+v", got, reader.Skipped())
	}

	reader.Reset(strings.NewReader(userSays(`"two"`) + "\n" + userSays(`"three"`)))
	got = linesOfSteps(reader)
	if !slices.Equal(got, []int{1}) || reader.Skipped().Count != 0 {
		t.Errorf("after Reset: steps on lines %v, skipped %+v", got, reader.Skipped())
	}
}

func TestReadErrorIsReported(t *testing.T) {
	failure := errors.New("disk failure")
	reader := transcript.NewReader(io.MultiReader(strings.NewReader(userSays(`"hi"`)+"\n"), iotest.ErrReader(failure)))
	got := linesOfSteps(reader)
	if len(got) != 1 || !errors.Is(reader.Err(), failure) {
		t.Errorf("steps on lines %v, error %v", got, reader.Err())
	}
}

// FuzzReader checks that no input keeps the reader from finding a prompt on the line after it.
func FuzzReader(f *testing.F) {
	for _, test := range recordCases {
		f.Add(test.input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		reader := transcript.NewReader(strings.NewReader(input + "\n" + userSays(`"the end"`)))
		var last transcript.Step
		for step := range reader.Steps() {
			if step.Input != nil && !json.Valid(step.Input) {
				t.Errorf("line %d: the input %q is not JSON", step.Line, step.Input)
			}
			last = step
		}
		if last.Text != "the end" || last.Line != strings.Count(input, "\n")+2 {
			t.Errorf("the last step is %+v", last)
		}
	})
}
