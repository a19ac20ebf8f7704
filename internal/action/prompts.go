package action

import (
	"strings"
	"unicode/utf8"
)

var (
	// requestable lists the actions that a prompt can ask for.
	requestable = []Action{
		Branch, Commit, Push, PullRequest, Review, Merge, Rebase, FileIssue, PickIssue,
		Test, Lint, Deploy, Release, Migrate, Delegate,
	}
	// onlyPerformed lists the actions that show only in what the agent does.
	onlyPerformed = []Action{AddPackage, WriteCode, WriteUI, WriteDocs}
)

// RequestedBy returns the actions that a prompt asks for.
func RequestedBy(prompt string) []Action {
	var actions []Action
	for sentence := range strings.FieldsFuncSeq(withoutCode(prompt), endsSentence) {
		text := NewText(sentence)
		for _, a := range requestable {
			if a.CountIn(text) > 0 && a.hasVerbIn(text) {
				actions = appendNew(actions, a)
			}
		}
	}
	return actions
}

func (a Action) hasVerbIn(text Text) bool {
	verbs := verbsFor(a)
	return verbs == "" || text.has(verbs)
}

func endsSentence(r rune) bool { return strings.ContainsRune("\n?!。？！", r) }

// withoutCode drops fenced blocks and names such as items.push and merge_rows, which ask for nothing.
func withoutCode(prompt string) string {
	var prose strings.Builder
	for prompt != "" {
		if fenced, opensFence := strings.CutPrefix(prompt, "```"); opensFence {
			_, prompt, _ = strings.Cut(fenced, "```")
			continue
		}
		afterName := strings.TrimLeftFunc(prompt, isInName)
		if name := strings.TrimSuffix(prompt, afterName); !isCode(name) {
			prose.WriteString(name)
		}
		prompt = strings.TrimLeftFunc(afterName, func(r rune) bool { return !isInName(r) })
		prose.WriteString(strings.TrimSuffix(afterName, prompt))
	}
	return prose.String()
}

// isInName is false outside ASCII, because in Japanese and Chinese no space parts a name from the words around it.
func isInName(r rune) bool { return ' ' < r && r < utf8.RuneSelf }

func isCode(name string) bool {
	name = strings.Trim(name, "_.,:;!?()*`'\"")
	return strings.ContainsAny(name, "_.(=")
}
