package sentence

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// IsOrder reports whether a line opens with an order, such as "Never …", in any of several languages.
func IsOrder(line string) bool {
	isDecoration := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '[' }
	opening := strings.ToLower(strings.TrimLeftFunc(line, isDecoration))
	withoutBold := strings.ReplaceAll(opening, "**", "")
	return hasEastAsianOrder(withoutBold) || slices.ContainsFunc([]string{
		"important:", "important!", "important —", "important**", "critical:", "critical —", "critical**",
		"always ", "never ", "do not ", "don't ", "don’t ", "must ", "you must ",
		"всегда ", "никогда ", "нельзя ", "sempre ", "siempre ", "nunca ", "toujours ", "ne jamais ",
		"immer ", "niemals ",
	}, func(order string) bool {
		return strings.HasPrefix(opening, order) || strings.HasPrefix(withoutBold, order)
	})
}

// hasEastAsianOrder reports whether the first clause of a line has "must" or "never" in Chinese, Japanese or
// Korean. Those languages put the occasion first, as in "提交前必须运行测试", "before a commit, must run the tests".
func hasEastAsianOrder(line string) bool {
	const longestClause = 60 // in bytes, which is 20 of these characters
	clause := textfile.Head(line, longestClause)
	end := strings.IndexAny(clause, "，。；、,;[")
	if end >= 0 {
		clause = clause[:end]
	}
	return !words.IsASCII(clause) && slices.ContainsFunc([]string{
		"必须", "必須", "禁止", "严禁", "嚴禁", "务必", "務必", "切勿", "不要", "绝不", "永远不", "一律",
		"必ず", "絶対に", "반드시", "절대 ", "금지",
	}, func(order string) bool { return strings.Contains(clause, order) })
}
