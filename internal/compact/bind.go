package compact

import (
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

const (
	// longestWholeList is the most items of a table or an introduced list that still move as one.
	longestWholeList = 12
	// longestProcedure is the highest number that is taken for a step, and not for a place in a collection.
	longestProcedure = 30
)

// bindBlocks finds the blocks of one section that belong together, and sets their context and isGlued.
func bindBlocks(blocks []*block) {
	var (
		previous *block
		// openDetails counts the <details> elements that have started and not ended.
		openDetails int
	)
	for _, b := range blocks {
		if b.Kind == markdown.DefinitionBlock || b.isLastDivider() {
			continue
		}
		if previous != nil {
			bindToPrevious(b, previous, openDetails > 0)
		}
		openDetails = max(0, openDetails+detailsBalance(b))
		previous = b
	}
	glueShortLists(blocks)
}

func bindToPrevious(b, previous *block, isInDetails bool) {
	switch {
	case b.Kind == markdown.RowBlock && previous.Kind == markdown.HeadBlock:
		b.context, b.isGlued = previous, previous.isGlued
	case b.Kind == markdown.RowBlock:
		b.context, b.isGlued = previous.context, isInDetails
	case !isInDetails && introducesList(b) && continues(b, previous):
		// A lead-in starts afresh under the heading. Otherwise lead-ins could nest without end.
		b.isGlued = true
	case isInDetails, continues(b, previous):
		b.context, b.isGlued = outsideTable(previous), true
	case isListed(b) && introducesList(previous):
		b.context, b.isGlued = previous, previous.isGlued
	case isListed(b) && previous.Kind != markdown.ProseBlock && previous.Kind != markdown.RowBlock:
		b.context = previous.context
	case introduces(previous):
		b.context, b.isGlued = previous.context, true
	}
}

// outsideTable returns the context of a block, or for a row the context of its table.
func outsideTable(b *block) *block {
	if b.Kind == markdown.RowBlock && b.context.Kind == markdown.HeadBlock {
		return b.context.context
	}
	return b.context
}

func isListed(b *block) bool {
	return b.Kind == markdown.ItemBlock || b.Kind == markdown.LineBlock || b.Kind == markdown.HeadBlock
}

// continues reports whether a block carries on from the one before it, as an example or the next step does.
func continues(b, previous *block) bool {
	switch b.Kind {
	case markdown.CodeBlock, markdown.DividerBlock:
		return true
	case markdown.ItemBlock:
		number := itemNumber(b)
		followsStep := itemNumber(previous) > 0 || number > 1
		return b.entry == nil && number > 0 && number <= longestProcedure && followsStep
	case markdown.ProseBlock:
		return markdown.Indent(b.text) > 0
	default:
		return false
	}
}

// itemNumber returns the number of an item of a numbered list, and 0 for any other block.
func itemNumber(b *block) int {
	line := strings.TrimLeft(b.text, " ")
	number, err := strconv.Atoi(strings.TrimRight(line[:markdown.ListMarker(line)], ".) \t"))
	if err != nil {
		return 0
	}
	return number
}

// introduces reports whether a paragraph ends in a colon, or is a line in bold that serves as a heading.
func introduces(b *block) bool {
	if b.Kind != markdown.ProseBlock {
		return false
	}
	text := strings.TrimSpace(b.text)
	bare := strings.TrimRight(text, "*_")
	isBoldLine := strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**") && !strings.Contains(text, "\n")
	return isBoldLine || strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "：")
}

// introducesList is like introduces, but also counts a paragraph that a list follows without a blank line.
func introducesList(b *block) bool {
	touchesList := b.Kind == markdown.ProseBlock && b.blankLines == ""
	return touchesList || introduces(b)
}

// glueShortLists keeps a short table or introduced list in one piece, unless it consists of entries.
func glueShortLists(blocks []*block) {
	members := map[*block]int{}
	for _, b := range blocks {
		members[b.context]++
	}
	hasStarted := map[*block]bool{}
	for _, b := range blocks {
		isShortList := b.context.Kind != markdown.HeadingBlock && members[b.context] <= longestWholeList
		if isShortList && b.entry == nil && hasStarted[b.context] {
			b.isGlued = true
		}
		hasStarted[b.context] = true
	}
}

// detailsBalance returns how many more <details> elements a block opens than it closes.
func detailsBalance(b *block) int {
	if b.Kind == markdown.CodeBlock {
		return 0
	}
	opened := strings.Count(b.text, "<details") - strings.Count(b.text, "`<details")
	closed := strings.Count(b.text, "</details>") - strings.Count(b.text, "</details>`")
	return opened - closed
}
