package render_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
	"github.com/claude-memories/claude-memories/validate"
)

func checkedReport(store *parse.Store) render.Report {
	checked := render.Checked{Source: render.Source{Store: store}, Findings: validate.Check(store, validate.Options{})}
	return render.Report{Stores: []render.Checked{checked}}
}

func TestGitHubGetsNoMoreAnnotationsThanItShows(t *testing.T) {
	for deadLinks, wantLogged := range map[int]int{9: 0, 10: 0, 11: 2, 25: 16} {
		var memory strings.Builder
		for i := range deadLinks {
			fmt.Fprintf(&memory, "- [Gone](gone%d.md)\n", i)
		}
		output := "\n" + checkedReport(storetest.Files{"MEMORY.md": memory.String(), "a.md": ""}.Read(t)).GitHub()
		counted := strings.Contains(output, fmt.Sprintf("::%d more errors", wantLogged))
		if strings.Count(output, "\n::error ") != min(deadLinks, 10) ||
			strings.Count(output, "\nerror: ") != wantLogged ||
			strings.Count(output, "\n::warning ") != 1 ||
			counted != (wantLogged > 0) {
			t.Errorf("for %d dead links:%s", deadLinks, output)
		}
	}
}

func TestALoggedFindingIsNoWorkflowCommand(t *testing.T) {
	files := storetest.Numbered(10, "x").With(storetest.Files{"MEMORY.md": "", "z##[error]\n::error::.md": ""})
	output := checkedReport(files.Read(t)).GitHub()
	hasCommand := strings.Contains(output, "##[") || strings.Contains(output, "\n::error")
	if hasCommand || !strings.Contains(output, "z## [error]") {
		t.Error(output)
	}
}

func TestSARIFsLineHashIsUniqueAndSurvivesAMove(t *testing.T) {
	hashes := func(memory string) []string {
		var log struct {
			Runs []struct {
				Results []struct{ PartialFingerprints map[string]string }
			}
		}
		report := checkedReport(storetest.Files{"MEMORY.md": memory}.Read(t))
		if err := json.Unmarshal([]byte(report.SARIF("1")), &log); err != nil {
			t.Fatal(err)
		}
		var found []string
		for _, result := range log.Runs[0].Results {
			found = append(found, result.PartialFingerprints["primaryLocationLineHash"])
		}
		return found
	}
	const links = "See [it](gone.md).\nAnd [again](gone.md).\n"
	before, after := hashes(links), hashes("# Memory\n\n"+links)
	if len(before) != 2 || before[0] == before[1] || fmt.Sprint(before) != fmt.Sprint(after) {
		t.Errorf("they went from %q to %q", before, after)
	}
}

func TestEditsOfOneFileAreOneSuggestion(t *testing.T) {
	edit := func(start, end int, text string) parse.Edit {
		return parse.Edit{Path: "memory/a.md", Start: start, End: end, Text: text}
	}
	withSecret := "a\n" + storetest.Token + "\nc\n"
	for name, test := range map[string]struct {
		text  string
		edits []parse.Edit
		// want is the suggestion as "line:column-line:column text".
		want string
	}{
		"two lines apart": {
			text:  "a\nb\nc\n",
			edits: []parse.Edit{edit(4, 5, "C"), edit(0, 1, "A")},
			want:  "1:1-3:2 A\nb\nC",
		},
		"a line added last":     {text: "a\r\n", edits: []parse.Edit{edit(3, 3, "b\r\n")}, want: "1:2-1:2 \r\nb"},
		"the last line dropped": {text: "a\nb\n", edits: []parse.Edit{edit(2, 4, "")}, want: "1:2-2:2 "},
		"the last line changed": {text: "a\nb\n", edits: []parse.Edit{edit(2, 4, "B\n")}, want: "2:1-2:2 B"},
		"a secret between":      {text: withSecret, edits: []parse.Edit{edit(0, 1, "A"), edit(43, 44, "C")}},
	} {
		store := storetest.Files{"MEMORY.md": "- [A](a.md)\n", "a.md": test.text}.Read(t)
		update := suggest.Suggestion{Action: suggest.Update, Path: "memory/a.md", Edits: test.edits}
		output := render.SuggestionsRDJSONL(render.Source{Store: store}, []suggest.Suggestion{update})
		type position struct{ Line, Column int }
		var diagnostic struct {
			Suggestions []struct {
				Range struct{ Start, End position }
				Text  string
			}
		}
		if err := json.Unmarshal([]byte(output), &diagnostic); err != nil {
			t.Fatal(name, err)
		}
		var got []string
		for _, suggestion := range diagnostic.Suggestions {
			start, end := suggestion.Range.Start, suggestion.Range.End
			place := fmt.Sprintf("%d:%d-%d:%d", start.Line, start.Column, end.Line, end.Column)
			got = append(got, place+" "+suggestion.Text)
		}
		if strings.Join(got, " and ") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
