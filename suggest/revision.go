package suggest

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/statement"
	"github.com/claude-memories/claude-memories/parse"
)

// A revision rewrites a topic with a draft. Text that matches one of the item's wordings came from
// an earlier suggestion, and can go. Any other text is a person's, and stays.
type revision struct {
	draft
	// wordings is every summary that the item has had, ending with the present one.
	wordings []string
}

// A change is new text for a span of a file's Text.
type change struct {
	span parse.Span
	text string
}

// changesTo returns, in the order of the file, the changes that replace a topic's outdated statements.
func (r revision) changesTo(topic *parse.Topic, outdated []*statement.Statement) []change {
	var changes []change
	for _, s := range outdated {
		switch s.Place {
		case statement.AfterLabel:
			changes = append(changes, r.replaceLabelled(s))
		case statement.InDescription:
			changes = append(changes, change{span: s.Span, text: plainyaml.Write(r.frontmatter().Description)})
		default:
			text := r.caveat() + markdown.Escape(strings.TrimSuffix(r.summary, "."))
			changes = append(changes, change{span: s.Span, text: text})
		}
	}
	changes = append(changes, r.changesToFrontmatter(topic.Frontmatter)...)
	slices.SortStableFunc(changes, func(a, b change) int { return a.span.Start - b.span.Start })
	return slices.CompactFunc(changes, func(a, b change) bool { return a.span.Start == b.span.Start })
}

// changesToFrontmatter replaces a name or a description that was made from one of the wordings.
// They are often cut short, and so are not found among the outdated statements.
func (r revision) changesToFrontmatter(old parse.Frontmatter) []change {
	var changes []change
	fresh := r.frontmatter()
	_, oldDescription := statement.CutCaveat(old.Description)
	for _, wording := range r.wordings {
		if old.Name != fresh.Name && old.Name == newDraft(r.item, wording).frontmatter().Name {
			changes = append(changes, change{span: old.NameSpan, text: plainyaml.Write(fresh.Name)})
		}
		if oldDescription == shortened(sentence.OneLine(wording)) {
			changes = append(changes, change{span: old.DescriptionSpan, text: plainyaml.Write(fresh.Description)})
		}
	}
	return changes
}

// replaceLabelled replaces a labelled statement and its details, but keeps the details that a person wrote.
func (r revision) replaceLabelled(s *statement.Statement) change {
	lines := []string{strings.TrimSuffix(r.content(), "\n")}
	_, inlineReason := sentence.CutReason(s.Text)
	if !r.hasGiven(inlineReason) {
		lines = append(lines, statement.EarlierRationaleLabel+markdown.Escape(inlineReason))
	}
	details, end := s.Details()
	for _, line := range details {
		kept := r.keptDetail(line)
		if kept != "" {
			lines = append(lines, kept)
		}
	}
	return change{span: parse.Span{Start: s.Span.Start, End: end}, text: strings.Join(lines, "\n")}
}

// keptDetail returns what becomes of a detail line. It is empty if the new details replace the line.
func (r revision) keptDetail(line string) string {
	written, isRationale := strings.CutPrefix(line, statement.RationaleLabel)
	rationale := markdown.Unescape(written)
	switch {
	case isGeneratedDetail(line):
		return ""
	case !isRationale:
		return line
	case strings.Contains(written, "]("):
		return statement.EarlierRationaleLabel + written // escaping it again would break the link
	case r.hasGiven(rationale):
		return ""
	default:
		return statement.EarlierRationaleLabel + markdown.Escape(rationale)
	}
}

// hasGiven reports whether a reason is the item's own, now or in an earlier wording. The empty reason always is.
func (r revision) hasGiven(reason string) bool {
	wanted := sentence.Normalize(reason)
	includesReason := func(text string) bool { return strings.Contains(sentence.Normalize(text), wanted) }
	return includesReason(r.rationale) || slices.ContainsFunc(r.wordings, includesReason)
}

// isGeneratedDetail reports whether a line gives a status, a confidence or turns just as draft.content writes them.
func isGeneratedDetail(line string) bool {
	label, value, _ := strings.Cut(line, ": ")
	switch label + ": " {
	case statement.StatusLabel:
		return statement.Caveat(parse.ItemStatus(value)) != ""
	case statement.ConfidenceLabel:
		return parse.Confidence(value).AtLeast(parse.Low)
	case statement.SourceLabel:
		noun, turns, _ := strings.Cut(value, " ")
		namesTurns := noun == "turn" || noun == "turns"
		isOnlyAList := strings.Count(turns, " ") == strings.Count(turns, ", ")
		return namesTurns && isOnlyAList
	default:
		return false
	}
}
