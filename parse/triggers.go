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
	written := text[list.value.Start:list.value.End]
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
	written := strings.TrimSpace(text[flawed.value.Start:flawed.value.End])
	f.Flaws = append(f.Flaws, Flaw{Kind: kind, Key: flawed.key, Span: flawed.value, Value: foldLines(written)})
}

func isYes(value string) bool {
	return slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(value))
}

func isNo(value string) bool {
	return slices.Contains([]string{"false", "no", "off"}, strings.ToLower(value))
}

// keyLevels holds the two places in which a key may stand: the top level, then under "metadata".
type keyLevels [2][]field

func levelsOf(fields []field) keyLevels {
	levels := keyLevels{fields}
	metadata := findField(fields, "metadata")
	if metadata != nil {
		levels[1] = metadata.children
	}
	return levels
}

// nonEmpty returns the first field with the key that has a value, or else a zero field.
func (k keyLevels) nonEmpty(key string) field {
	for _, level := range k {
		found := findField(level, key)
		if found != nil && !found.isEmpty() {
			return *found
		}
	}
	return field{}
}

// written is like nonEmpty, but it also finds a value in which YAML sees nothing, such as "!vendor/**".
func (k keyLevels) written(key string) field {
	found := k.nonEmpty(key)
	for _, level := range k {
		candidate := findField(level, key)
		if found.key == "" && candidate != nil {
			found = *candidate
		}
	}
	return found
}
