package recall

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/rank"
	"github.com/claude-memories/claude-memories/internal/shell"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// The scores that shared words must reach. docs/recall.md says how they were chosen.
const (
	possibleInPrompt = 1.2
	likelyInPrompt   = 1.6
	// A conversation has many more calls than prompts, and so many more chances to match by accident.
	likelyInCall = 3.0
	// An error's output and a subagent's task are long, and touch on many subjects.
	likelyInLongText = 4.0
	// declaredMargin is what a note needs on top, if it declares when it is needed.
	declaredMargin = 1.4
	// nearBest is the share of the best score that a second note needs.
	nearBest = 0.7
)

// byWords picks the notes that declare a keyword of the prompt, and those that share the most with the moment.
func (l Library) byWords(seen observation) []Pick {
	const maxInferred = 2
	text := seen.text()
	if strings.TrimSpace(text) == "" {
		return nil
	}
	minScore := seen.likelyScore()
	if seen.Prompt != "" { // a declared keyword counts whatever its score
		minScore = 0
	}
	search := l.corpus().SearchStrictly(text, minScore)
	var declared, inferred []Pick
	for _, candidate := range search.Candidates {
		strength := l.strengthOf(candidate, seen)
		isNearBest := candidate.Score >= nearBest*search.Candidates[0].Score
		switch {
		case strength == Declared:
			declared = append(declared, pickWords(search, candidate, strength))
		case strength != 0 && isNearBest && len(inferred) < maxInferred:
			inferred = append(inferred, pickWords(search, candidate, strength))
		}
	}
	return append(declared, inferred...)
}

// strengthOf returns 0 for a candidate that is too weak to show.
func (l Library) strengthOf(candidate rank.Candidate, seen observation) Strength {
	isPrompt := seen.Prompt != ""
	score := candidate.Score
	if declaresTriggers(l.notes[candidate.Topic]) {
		score -= declaredMargin
	}
	switch {
	case isPrompt && candidate.Declared.Any():
		return Declared
	case score >= seen.likelyScore():
		return Likely
	case isPrompt && score >= possibleInPrompt:
		return Possible
	default:
		return 0
	}
}

func (o observation) likelyScore() float64 {
	switch {
	case o.Prompt != "":
		return likelyInPrompt
	case o.Error != "" || o.Delegates:
		return likelyInLongText
	default:
		return likelyInCall
	}
}

func pickWords(search rank.Search, candidate rank.Candidate, strength Strength) Pick {
	if strength != Declared { // keywords are declared for prompts, and are no reason in a call
		candidate.Declared = rank.Declared{}
	}
	_, reason := search.Explain(candidate)
	return Pick{
		Note:     candidate.Topic,
		Strength: strength,
		Reason:   reason,
		Offset:   candidate.Passage.Start,
		signal:   wordSignal,
		score:    candidate.Score,
	}
}

// text returns the words of a moment. Those of a call are cut short, since their start says what the call is for.
func (o observation) text() string {
	const maxBytes = 600
	switch {
	case o.Prompt != "":
		return o.Prompt
	case o.Error != "":
		return withoutURLs(errorLines(o.Error))
	}
	call := textfile.Head(o.Purpose, maxBytes) + " " + o.File + " " + textfile.Head(spell(o.commands), maxBytes)
	return withoutURLs(textfile.OneLine(call))
}

// spell returns the words of commands that can say what they are about. It leaves out
// here-documents, changes of folder, short flags, and the names of everyday programs.
func spell(commands []shell.Command) string {
	var words []string
	for _, command := range commands {
		if command.Program == "cd" {
			continue
		}
		if !slices.Contains(everydayPrograms, command.Program) {
			words = append(words, command.Program)
		}
		for _, arg := range command.Args {
			isShortFlag := arg.IsFlag() && !strings.HasPrefix(arg.Text, "--")
			if !isShortFlag {
				words = append(words, arg.Text)
			}
		}
	}
	return strings.Join(words, " ")
}
