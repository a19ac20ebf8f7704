package render_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

func reportOn(store *parse.Store) render.Report {
	checked := render.Checked{Source: render.Source{Store: store}, Findings: validate.Check(store, validate.Options{})}
	return render.Report{Stores: []render.Checked{checked}, Notes: true}
}

func TestJSONEscapesControlCharactersAndKeepsTheValue(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text := strings.ToValidUTF8(proptest.Hostile().Draw(t, "text"), "") + "\x7f\u009b\u202e<é>"
		encoded := render.JSON([]string{text})
		var decoded []string
		if err := json.Unmarshal([]byte(encoded), &decoded); err != nil || decoded[0] != text {
			t.Fatalf("%s does not give %q: %v", encoded, text, err)
		}
		if hasControl(encoded) || !strings.HasSuffix(encoded, `\u007f\u009b\u202e<é>"`+"\n]\n") {
			t.Fatalf("got %q", encoded)
		}
	})
}

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && terminal.IsControl(r) })
}

func TestNoOutputHoldsAControlCharacterOrASecret(t *testing.T) {
	hostile := "\x1b]0;x\x07" + string([]rune{0x9b, 0x7f, 0x202e}) + " " + storetest.Token
	store := storetest.Files{
		"MEMORY.md":   "# " + hostile + "\n- [" + hostile + "](a.md) — " + hostile + "\n- [x](gone\x1b.md)\n",
		"a.md":        "---\ntype: " + hostile + "\n---\n",
		"b\x1b[2J.md": "",
	}.Read(t)
	report := reportOn(store)
	source := render.Source{Store: store}
	screen := render.Terminal{}
	for name, output := range map[string]string{
		"text":       screen.Report(report, ""),
		"json":       report.JSON(),
		"github":     report.GitHub(),
		"sarif":      report.SARIF("1"),
		"rdjsonl":    report.RDJSONL(),
		"parse":      screen.Store(source),
		"parse json": render.StoreJSON(source),
		"index":      render.JSON(index.Build(store, index.Options{Orphans: true})),
		"stats":      screen.Stats([]index.Stats{index.Measure(store, index.StatsOptions{})}),
	} {
		showsSecret := strings.Contains(strings.ToLower(output), strings.ToLower(storetest.Token[8:]))
		if hasControl(output) || showsSecret {
			t.Errorf("%s: %q", name, output)
		}
	}
}

func TestTheMarkStandsUnderWideText(t *testing.T) {
	store := storetest.Files{"MEMORY.md": "- [部署](gone.md)\n"}.Read(t)
	got := render.Terminal{Color: true}.Report(reportOn(store), "")
	want := "  - [部署](gone.md)\n" + strings.Repeat(" ", 11) + terminal.Red.Paint("^~~~~~~") + "\n"
	if !strings.Contains(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnnotationsEscapeWhatWouldEndThem(t *testing.T) {
	got := reportOn(storetest.Files{"MEMORY.md": "[x](x.md)", "x.md": "", "a,b:\n100%.md": ""}.Read(t)).GitHub()
	want := "::warning file=memory/a%2Cb%3A%0A100%25.md,line=1,col=1,title=ORPHAN_TOPIC_FILE::" +
		"a,b:%0A100%25.md is not reachable from MEMORY.md%0A" +
		"hint: add an entry to MEMORY.md, or move the file to archive/\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	store := storetest.Files{"MEMORY.md": "é [A](A.md) [[later]]\r\n", "a.md": "\x00\x00", "two words.md": ""}.Read(t)
	log, err := sarif.FromString(reportOn(store).SARIF("1.0.0"))
	if err != nil {
		t.Fatal(err)
	}
	if err := log.Validate(); err != nil {
		t.Fatal(err)
	}
	results := log.Runs[0].Results
	fix := results[0].Fixes[0].ArtifactChanges[0].Replacements[0]
	orphan := *results[len(results)-1].Locations[0].PhysicalLocation.ArtifactLocation.URI
	replacesTheTarget := *fix.DeletedRegion.StartColumn == 7 && *fix.DeletedRegion.EndColumn == 11
	if !replacesTheTarget || *fix.InsertedContent.Text != "a.md" || orphan != "memory/two%20words.md" {
		t.Errorf("got %+v and %s", fix, orphan)
	}
}

func TestAPatchThatWouldShowASecretIsWithheld(t *testing.T) {
	for gap, withheld := range map[int]bool{1: true, 9: false} {
		memory := "[A](A.md)" + strings.Repeat("\nx", gap) + "\n" + storetest.Token
		store := storetest.Files{"MEMORY.md": memory, "a.md": ""}.Read(t)
		edit, err := store.Memory.Replace(parse.Span{Start: len("[A]("), End: len("[A](A.md")}, "a.md")
		if err != nil {
			t.Fatal(err)
		}
		patch, err := render.Diff(render.Source{Store: store}, []parse.Edit{edit})
		if err != nil || (patch.Text == "") != withheld || (len(patch.Withheld) == 1) != withheld {
			t.Errorf("%d lines away: got %+v, %v", gap, patch, err)
		}
	}
}
