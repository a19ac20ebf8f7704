package parse

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
)

// noFlaw is the FlawKind of a value that is fine.
const noFlaw FlawKind = 0

// readYAML fills in the values of fields with the YAML library, and returns their flaws.
func readYAML(text string, block Span, fields []field) []Flaw {
	root := parseMapping(block.in(text))
	flaws := readYAMLFields(text, fields, root)
	explainsRejection := slices.ContainsFunc(flaws, func(flaw Flaw) bool { return flaw.Kind != CutAtHash })
	isRejectedAsAWhole := root == nil && !explainsRejection
	if isRejectedAsAWhole || hasRepeatedKey(fields) {
		flaws = append(flaws, Flaw{Kind: NotStrict, Span: fields[0].lines})
	}
	return flaws
}

func hasRepeatedKey(fields []field) bool {
	keys := make(map[string]bool, len(fields))
	for _, f := range fields {
		keys[f.key] = true
	}
	return len(keys) < len(fields)
}

// readYAMLFields takes each field's value from mapping. If YAML rejected the block, mapping
// is nil, and each field is parsed by itself, so that one bad value does not spoil the others.
func readYAMLFields(text string, fields []field, mapping *yaml.Node) []Flaw {
	var flaws []Flaw
	values := valuesByKey(mapping)
	for i := range fields {
		f := &fields[i]
		value := values[f.key]
		if value == nil {
			alone := parseMapping(strings.TrimLeft(f.lines.in(text), "\t") + "\n")
			value = valuesByKey(alone)[f.key]
		}
		if len(f.children) > 0 {
			flaws = append(flaws, readYAMLFields(text, f.children, value)...)
		} else if kind := f.readYAMLValue(text, value); kind != noFlaw {
			flaws = append(flaws, Flaw{Kind: kind, Key: f.key, Span: f.value, Value: f.text})
		}
	}
	return flaws
}

// readYAMLValue fills in the field from its YAML value, which is nil if YAML rejects it.
// Where YAML would lose part of what the author wrote, it takes the written text instead.
func (f *field) readYAMLValue(text string, value *yaml.Node) FlawKind {
	f.text, f.items = "", nil
	if value == nil {
		return f.readRejectedValue(text)
	}
	written := strings.TrimSpace(f.value.in(text))
	isPlain := value.Alias == nil && value.Style&^(yaml.TaggedStyle|yaml.FlowStyle) == 0
	switch {
	case isPlain && isProseKey(f.key) && !plainyaml.IsNull(written):
		f.text = foldLines(written)
		hasHash := strings.HasPrefix(written, "#") || strings.Contains(written, " #")
		if hasHash && !f.isBlock {
			return CutAtHash
		}
	case isPlain && isCollectionKey(f.key) && value.Kind == yaml.ScalarNode && strings.Contains(written, ", #"):
		// In "csharp, #dotnet", the hash starts an item and not a comment.
		f.text = foldLines(written)
		return CutAtHash
	default:
		f.fill(value, true)
	}
	return noFlaw
}

// readRejectedValue reads a value that is not valid YAML. It returns NeedsQuotes only if quotes would mend it.
func (f *field) readRejectedValue(text string) FlawKind {
	written := strings.TrimSpace(f.value.in(text))
	if f.isBlock && strings.HasPrefix(written, "- ") {
		for line := range strings.Lines(written) {
			f.items = append(f.items, strings.TrimPrefix(strings.TrimSpace(line), "- "))
		}
		return NotStrict
	}
	f.text = trimOuterQuotes(foldLines(written))
	lacksSpace := text[f.value.Start-1] != ' '
	// Quotes around a whole list would turn it into one text.
	isList := isActionListKey(f.key) && strings.HasPrefix(written, "[")
	if f.isBlock || f.isRagged || lacksSpace || isList {
		return NotStrict
	}
	return NeedsQuotes
}

func trimOuterQuotes(text string) string {
	last := len(text) - 1
	if last > 0 && text[0] == text[last] && startsWithAny(text, `"'`) {
		return text[1:last]
	}
	return text
}

// foldLines joins the lines of a value with spaces.
func foldLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.Trim(lines[i], " \t")
	}
	return strings.Join(lines, " ")
}

// fill copies a YAML value into the field. It goes only as deep as the known keys
// need, so that aliases which refer to each other cannot multiply the work.
func (f *field) fill(value *yaml.Node, isTopLevel bool) {
	const mostItems = 1000
	if value.Alias != nil {
		value = value.Alias
	}
	content := value.Content[:min(len(value.Content), mostItems)]
	switch {
	case value.Kind == yaml.ScalarNode && value.Tag != "!!null":
		f.text = strings.TrimSpace(value.Value)
	case value.Kind == yaml.SequenceNode && isCollectionKey(f.key):
		f.items = scalarsIn(content)
	case value.Kind == yaml.MappingNode && isCollectionKey(f.key):
		f.isMapping = isActionListKey(f.key)
		if isTopLevel || f.key == "triggers" {
			f.fillChildren(content)
		}
	}
}

// fillChildren reads a mapping's content, in which keys and values alternate.
func (f *field) fillChildren(content []*yaml.Node) {
	for i := 0; i+1 < len(content); i += 2 {
		child := field{key: content[i].Value, lines: f.lines, value: f.value, isInBraces: true}
		// An alias can make a mapping contain itself.
		if child.key != f.key {
			child.fill(content[i+1], false)
		}
		f.children = append(f.children, child)
	}
}

// scalarsIn returns the texts in a list. The result is not nil.
func scalarsIn(list []*yaml.Node) []string {
	texts := []string{}
	for _, item := range list {
		if item.Kind == yaml.ScalarNode {
			texts = append(texts, item.Value)
		}
	}
	return texts
}

// fieldsInBraces reads a block that is one mapping, such as {name: Deploy}. For any other block it returns nil.
func fieldsInBraces(text string, block Span) []field {
	root := parseMapping(block.in(text))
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
	err := yaml.Unmarshal([]byte(source), &document)
	if err != nil || len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	return document.Content[0]
}

func valuesByKey(mapping *yaml.Node) map[string]*yaml.Node {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil
	}
	values := make(map[string]*yaml.Node, len(mapping.Content)/2)
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		values[mapping.Content[i].Value] = mapping.Content[i+1]
	}
	return values
}
