package parse

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
)

// readValues fills in fields, and returns their flaws. YAML is the largest cost
// in reading a store, so a block of simple lines does without it.
func readValues(text string, block Span, fields []field) []Flaw {
	if readSimpleBlock(text, block, fields) {
		return nil
	}
	return readYAML(text, block, fields)
}

// readSimpleBlock leaves a block with a comment or an unprintable character to YAML, since those can stand outside every field.
func readSimpleBlock(text string, block Span, fields []field) bool {
	if len(fields) == 0 {
		return true
	}
	for line := range strings.SplitSeq(text[block.Start:block.End], "\n") {
		if strings.Contains(line, "#") || !plainyaml.IsPrintable(line) {
			return false
		}
	}
	return readSimple(text, fields)
}

func readSimple(text string, fields []field) bool {
	const mostFields = 32   // bounds the search for a repeated key
	const longestKey = 1024 // YAML's own limit
	if len(fields) > mostFields {
		return false
	}
	for i := range fields {
		f := &fields[i]
		lines := text[f.lines.Start:f.lines.End]
		indent := len(lines) - len(strings.TrimLeft(lines, " "))
		first := text[fields[0].lines.Start:fields[0].lines.End]
		if !strings.HasPrefix(lines[indent:], f.key+":") || !plainyaml.IsPlain(f.key) || len(f.key) >= longestKey ||
			indent != len(first)-len(strings.TrimLeft(first, " ")) || findField(fields[:i], f.key) != nil {
			return false
		}
		if f.isBlock {
			if len(f.children) == 0 || f.children[len(f.children)-1].lines.End != f.lines.End || !readSimple(text, f.children) {
				return false
			}
			continue
		}
		var ok bool
		if f.text, ok = plainyaml.Read(text[f.value.Start:f.value.End]); !ok || !strings.HasPrefix(lines[indent+len(f.key):]+" ", ": ") {
			return false
		}
	}
	return true
}

func readYAML(text string, block Span, fields []field) []Flaw {
	root := parseMapping(text[block.Start:block.End])
	flaws := readLevel(text, fields, root)
	if root == nil && !hasRejectedValue(flaws) || hasRepeatedKey(fields) {
		flaws = append(flaws, Flaw{Kind: NotStrict, Span: fields[0].lines})
	}
	return flaws
}

func hasRejectedValue(flaws []Flaw) bool {
	for _, flaw := range flaws {
		if flaw.Kind != CutAtHash {
			return true
		}
	}
	return false
}

func hasRepeatedKey(fields []field) bool {
	seen := make(map[string]bool, len(fields))
	for _, f := range fields {
		seen[f.key] = true
	}
	return len(seen) < len(fields)
}

// readLevel takes each value from mapping, or where YAML rejected the whole, reads it by itself.
func readLevel(text string, fields []field, mapping *yaml.Node) []Flaw {
	var flaws []Flaw
	values := valuesOf(mapping)
	for i := range fields {
		f := &fields[i]
		value := values[f.key]
		if value == nil {
			value = valuesOf(parseMapping(strings.TrimLeft(text[f.lines.Start:f.lines.End], "\t") + "\n"))[f.key]
		}
		if len(f.children) > 0 {
			flaws = append(flaws, readLevel(text, f.children, value)...)
		} else if kind := f.read(text, value); kind != 0 {
			flaws = append(flaws, Flaw{kind, f.key, f.value, f.text})
		}
	}
	return flaws
}

// read fills in the field from its YAML value, which is nil if YAML rejects it.
func (f *field) read(text string, value *yaml.Node) FlawKind {
	written := strings.TrimSpace(text[f.value.Start:f.value.End])
	isQuoted := value != nil && (value.Alias != nil || value.Style&^(yaml.TaggedStyle|yaml.FlowStyle) != 0)
	f.text, f.items = "", nil
	switch {
	case value == nil && f.isBlock && strings.HasPrefix(written, "- "):
		for line := range strings.Lines(written) {
			f.items = append(f.items, strings.TrimPrefix(strings.TrimSpace(line), "- "))
		}
		return NotStrict
	case value == nil:
		f.text = foldLines(written)
		if last := len(f.text) - 1; last > 0 && f.text[0] == f.text[last] && strings.ContainsAny(f.text[:1], `"'`) {
			f.text = f.text[1:last]
		}
		if f.isBlock || f.isRagged || text[f.value.Start-1] != ' ' || isActionList(f.key) && strings.HasPrefix(written, "[") {
			return NotStrict
		}
		return NeedsQuotes
	case isProse(f.key) && !isQuoted && !plainyaml.IsNull(written):
		f.text = foldLines(written)
		if !f.isBlock && (strings.HasPrefix(written, "#") || strings.Contains(written, " #")) {
			return CutAtHash
		}
	case isRead(f.key) && !isQuoted && value.Kind == yaml.ScalarNode && strings.Contains(written, ", #"): // as in "csharp, #dotnet"
		f.text = foldLines(written)
		return CutAtHash
	default:
		f.fill(value, true)
	}
	return 0
}

func foldLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.Trim(lines[i], " \t")
	}
	return strings.Join(lines, " ")
}

// fill looks only one level into a value, so that aliases cannot multiply the work.
func (f *field) fill(value *yaml.Node, withChildren bool) {
	const mostItems = 1000
	if value.Alias != nil {
		value = value.Alias
	}
	content := value.Content[:min(len(value.Content), mostItems)]
	f.isMapping = value.Kind == yaml.MappingNode && isActionList(f.key)
	switch {
	case value.Kind == yaml.ScalarNode && value.Tag != "!!null":
		f.text = strings.TrimSpace(value.Value)
	case value.Kind == yaml.SequenceNode && isRead(f.key):
		f.items = []string{}
		for _, item := range content {
			if item.Kind == yaml.ScalarNode {
				f.items = append(f.items, item.Value)
			}
		}
	case value.Kind == yaml.MappingNode && isRead(f.key) && (withChildren || f.key == "triggers"):
		for i := 0; i+1 < len(content); i += 2 {
			child := field{key: content[i].Value, lines: f.lines, value: f.value, isInBraces: true}
			if f.key != child.key {
				child.fill(content[i+1], false)
			}
			f.children = append(f.children, child)
		}
	}
}

// isRead reports whether anything reads the list or mapping under a key.
func isRead(key string) bool {
	switch strings.ToLower(key) {
	case "metadata", "keywords", "patterns", "triggers", "commands", "paths", "pause":
		return true
	}
	return false
}

// flowFields reads a block that is one mapping in braces.
func flowFields(text string, block Span) []field {
	root := parseMapping(text[block.Start:block.End])
	if root == nil {
		return nil
	}
	var fields []field
	for i := 0; i+1 < len(root.Content); i += 2 {
		f := field{key: root.Content[i].Value, lines: block, value: block, isInBraces: true}
		f.fill(root.Content[i+1], true)
		fields = append(fields, f)
	}
	return fields
}

// parseMapping returns nil unless source is a valid YAML mapping.
func parseMapping(source string) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal([]byte(source), &document) != nil || len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	return document.Content[0]
}

func valuesOf(mapping *yaml.Node) map[string]*yaml.Node {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil
	}
	values := make(map[string]*yaml.Node, len(mapping.Content)/2)
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		values[mapping.Content[i].Value] = mapping.Content[i+1]
	}
	return values
}

func isActionList(key string) bool {
	return strings.EqualFold(key, "commands") || strings.EqualFold(key, "paths")
}
