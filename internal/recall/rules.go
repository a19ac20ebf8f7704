package recall

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/action"
	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/trigger"
	"github.com/claude-memories/claude-memories/parse"
)

// byRules picks the standing rules about the actions that are under way, and about those that come next.
func (l Library) byRules(seen observation) []Pick {
	var picks []Pick
	for _, current := range seen.actions {
		picks = append(picks, l.rulesAbout(current, "a rule about "+string(current))...)
	}
	covered := slices.Clone(seen.actions)
	for _, current := range seen.actions {
		for _, next := range current.Next() {
			if !slices.Contains(covered, next) {
				covered = append(covered, next)
				picks = append(picks, l.rulesAbout(next, "a rule about "+string(next)+", which may come next")...)
			}
		}
	}
	return picks
}

// rulesAbout returns the few notes that are most clearly about an action.
func (l Library) rulesAbout(a action.Action, reason string) []Pick {
	const maxRules = 3
	scores := make([]float64, len(l.notes))
	parallel.Each(len(l.notes), func(i int) { scores[i] = ruleScore(l.notes[i], a) })
	var picks []Pick
	for i, score := range scores {
		if score > 0 {
			picks = append(picks, Pick{Note: i, Strength: Likely, Reason: reason, signal: ruleSignal, score: score})
		}
	}
	return best(picks, maxRules)
}

// ruleScore says how clearly a note is a rule about an action. It is 0 for a note that names the action only
// in passing. Evidence of a higher rank always wins, and among equals, the note that names the action more often.
func ruleScore(note *parse.Topic, a action.Action) float64 {
	const (
		declaredRank, nameRank, descriptionRank = 3000, 2000, 1000
		// openingBytes of a note are enough to show its subject.
		openingBytes = 4 << 10
		// minPerKilobyte is how often the body must name an action that the name does not have.
		minPerKilobyte = 4
	)
	if !isOnDemand(note) {
		return 0
	}
	if declaresAction(note, a) {
		return declaredRank
	}
	if declaresOtherwise(note, a) {
		return 0
	}

	name := action.NewText(note.Name + "\n" + path.Base(note.Path) + "\n" + note.Frontmatter.Name)
	description := note.Description + "\n" + note.Frontmatter.Description
	isInName := a.CountIn(name) > 0
	if isInName && !isRuleByName(note, a) {
		return 0
	}
	if !isInName && !isRuleByDescription(note, a, description) && !isGuideToGit(note, name, a) {
		return 0
	}
	opening := textfile.Head(note.Body(), openingBytes)
	perKilobyte := 1000 * float64(a.CountIn(action.NewText(opening))) / float64(len(opening)+1)
	isNamedOften := perKilobyte >= minPerKilobyte && !a.HasVagueName()
	switch {
	case isInName:
		return nameRank + perKilobyte
	case isNamedOften || a.IsQuotedIn(description+"\n"+opening):
		return descriptionRank + perKilobyte
	default:
		return 0
	}
}

// isRecord reports whether a note's type makes it a record of work, which often names an action without governing it.
func isRecord(note *parse.Topic) bool {
	return note.Type == "project" || note.Type == "reference"
}

// isRuleByName reports whether a note that has an action in its name is a rule about it.
func isRuleByName(note *parse.Topic, a action.Action) bool {
	const leadBytes = 300 // a rule says what to do at once
	switch {
	case note.Type == "feedback":
		return true
	case a == action.Deploy || a == action.Release: // whoever ships needs to know how things stand, too
		return true
	case action.IsGuideTitle(action.NewText(note.Name)):
		return true
	case isRecord(note): // "Never push on Fridays" is an order, and "Migrations never ran" is not
		firstWord, _, _ := strings.Cut(note.Name, " ")
		return action.StatesRule(action.NewText(firstWord))
	default:
		lead := note.Name + "\n" + note.Description + "\n" + textfile.Head(note.Body(), leadBytes)
		return action.StatesRule(action.NewText(lead))
	}
}

// isRuleByDescription reports whether a note is a rule, and has an action in its description.
func isRuleByDescription(note *parse.Topic, a action.Action, description string) bool {
	if isRecord(note) || a.CountIn(action.NewText(description)) == 0 {
		return false
	}
	return note.Type == "feedback" || action.StatesRule(action.NewText(note.Name+"\n"+note.Description))
}

// isGuideToGit recognises a title such as "Git workflow", which covers several actions and names none.
func isGuideToGit(note *parse.Topic, name action.Text, a action.Action) bool {
	return a.IsPartOfGit() && action.NamesGit(name) && action.IsGuideTitle(action.NewText(note.Name))
}

func declaresAction(note *parse.Topic, a action.Action) bool {
	return slices.ContainsFunc(note.Frontmatter.Commands, func(written string) bool {
		command, err := trigger.ParseCommand(written)
		return err == nil && a.IsDoneBy(command.Command)
	})
}

// declaresOtherwise reports whether a note's author has listed the commands or files that stand for the action.
func declaresOtherwise(note *parse.Topic, a action.Action) bool {
	switch a {
	case action.Delegate: // no trigger can stand for this
		return false
	case action.WriteCode, action.WriteUI, action.WriteDocs:
		return len(note.Frontmatter.Commands)+len(note.Frontmatter.Paths) > 0
	default:
		return len(note.Frontmatter.Commands) > 0
	}
}
