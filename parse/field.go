package parse

import (
	"slices"
	"strings"
)

// A field is one key of the frontmatter. splitFields finds its place, and readValues then fills in its value.
type field struct {
	key string
	// lines covers the key and the value, and value only the value.
	lines, value Span
	// isBlock is true when the value starts on the line after the key.
	isBlock bool
	// isRagged is true when the value goes on in a line that is not indented.
	isRagged bool
	// isInBraces is true for a key of a mapping such as {a: b}. Its spans are those of the whole mapping.
	isInBraces bool
	// isMapping is true when commands or paths, which must be lists, have a mapping for their value.
	isMapping bool

	// The value is a text, a list of items, or further keys.
	text     string
	items    []string
	children []field
}

func (f field) isEmpty() bool {
	return f.text == "" && len(f.items) == 0 && len(f.children) == 0 && !f.isMapping
}

// list returns the items of a YAML list, or of a text such as "a, b".
func (f field) list() []string {
	items := f.items
	if items == nil && f.text != "" {
		isComma := func(r rune) bool { return strings.ContainsRune(",，、", r) }
		items = strings.FieldsFunc(strings.Trim(f.text, "[]"), isComma)
	}
	var list []string
	for _, item := range items {
		item = strings.Trim(item, " \t\n\"'")
		if item != "" {
			list = append(list, item)
		}
	}
	return list
}

// findField returns the last field with the key, as lenient YAML readers do, or nil.
func findField(fields []field, key string) *field {
	for i := range slices.Backward(fields) {
		if len(fields[i].key) == len(key) && strings.EqualFold(fields[i].key, key) {
			return &fields[i]
		}
	}
	return nil
}

// isProseKey reports whether a key's value is free text, in which no character is syntax.
func isProseKey(key string) bool {
	return strings.EqualFold(key, "name") || strings.EqualFold(key, "description")
}

// isCollectionKey reports whether we read the list or mapping under a key. Those under other keys are skipped.
func isCollectionKey(key string) bool {
	switch strings.ToLower(key) {
	case "metadata", "keywords", "patterns", "triggers", "commands", "paths", "pause":
		return true
	default:
		return false
	}
}

// isActionListKey reports whether a key's value is a list of commands or globs.
func isActionListKey(key string) bool {
	return strings.EqualFold(key, "commands") || strings.EqualFold(key, "paths")
}

func isKnownKey(key string) bool {
	isOtherKey := slices.Contains([]string{"type", "id", "priority", "modified"}, key)
	return isOtherKey || isProseKey(key) || isCollectionKey(key)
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

// metadataOnly leaves out the top level, where other tools use some keys in other senses.
func (k keyLevels) metadataOnly() keyLevels {
	return keyLevels{k[1]}
}
