package compact

import (
	"sort"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// labels maps each label that a file defines, for a link or a footnote, to its definitions in order.
type labels map[string][]markdown.Span

func labelsOf(file *parse.File) labels {
	found := labels{}
	for _, definition := range file.Syntax().LabelDefinitions(file.Text, file.Frontmatter.End) {
		found[definition.Label] = append(found[definition.Label], definition.Span)
	}
	return found
}

// usedBy returns the definitions that a text uses, which starts at an offset in the file.
//
// If a link is defined twice, the first definition counts, as in CommonMark. For a footnote it is the next one,
// because people number the footnotes of each section from 1.
func (l labels) usedBy(text string, offset int) []markdown.Span {
	if len(l) == 0 {
		return nil
	}
	var used []markdown.Span
	for label := range markdown.Labels(text) {
		definitions := l[label]
		if len(definitions) == 0 {
			continue
		}
		chosen := 0
		if strings.HasPrefix(label, "^") {
			chosen = sort.Search(len(definitions)-1, func(i int) bool { return definitions[i].End > offset })
		}
		used = append(used, definitions[chosen])
	}
	return used
}
