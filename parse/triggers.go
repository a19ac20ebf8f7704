package parse

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
)

// takeActionTriggers reads the keys that tie a note to what an agent does: commands, paths and pause.
func (f *Frontmatter) takeActionTriggers(text string, keys keyLevels) {
	f.Commands, f.CommandSpans = f.readTriggerList(text, keys.written("commands"), plainyaml.Commands)
	f.Paths, f.PathSpans = f.readTriggerList(text, keys.written("paths"), plainyaml.Globs)

	pause := keys.nonEmpty("pause")
	f.Pause, f.PauseSpan = isYes(pause.text), pause.value
	if !pause.isEmpty() && !isYes(pause.text) && !isNo(pause.text) {
		f.addFlaw(NotTrueOrFalse, pause, text)
	}
}

// readTriggerList returns the items of a list and the place of each. It reads the list from the text of the
// file, because YAML misreads or rejects most globs and many commands that have no quotes.
func (f *Frontmatter) readTriggerList(text string, list field, kind plainyaml.ListKind) ([]string, []Span) {
	written := list.value.in(text)
	isAlias := list.items != nil && strings.IndexAny(written, "*&") == 0
	if list.isInBraces || isAlias {
		// These items have no place of their own, so each gets the place of the whole value.
		items := list.list()
		if list.isMapping {
			f.addFlaw(NotAList, list, text)
		}
		return items, slices.Repeat([]Span{list.value}, len(items))
	}

	items, isList := plainyaml.ReadList(written, kind)
	if !isList {
		f.addFlaw(NotAList, list, text)
	}
	var values []string
	var spans []Span
	for _, item := range items {
		values = append(values, item.Text)
		spans = append(spans, Span{Start: list.value.Start + item.Start, End: list.value.Start + item.End})
	}
	return values, spans
}

// addFlaw records that a field's value cannot be used.
func (f *Frontmatter) addFlaw(kind FlawKind, flawed field, text string) {
	written := strings.TrimSpace(flawed.value.in(text))
	f.Flaws = append(f.Flaws, Flaw{Kind: kind, Key: flawed.key, Span: flawed.value, Value: foldLines(written)})
}

func isYes(value string) bool {
	return slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(value))
}

func isNo(value string) bool {
	return slices.Contains([]string{"false", "no", "off"}, strings.ToLower(value))
}
