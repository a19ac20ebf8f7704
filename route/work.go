package route

import (
	"slices"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/recall"
	"github.com/claude-memories/claude-memories/parse"
)

// Work is a piece of work, described by any of a task, files and commands.
type Work struct {
	// Task says what is to be done, in a person's words.
	Task string
	// Files lists the files that change, by their paths in the project with forward slashes.
	Files []string
	// Commands lists the shell commands that are run. They are only read.
	Commands []string
}

// PlanWork is [Router.Plan] for files and commands as well as a task. It picks for each what the hook would recall
// if an agent edited the file or ran the command. That needs a layer's Store, so a layer without one gives nothing.
//
// With any file or command, the limit defaults to all, so that no note that governs a change is left out.
func (r *Router) PlanWork(work Work, options Options) Plan {
	if len(work.Files)+len(work.Commands) == 0 {
		return r.Plan(work.Task, options)
	}
	matches := slices.Concat(r.matchCalls(work), r.matchTask(work.Task, options.Matcher))
	slices.SortStableFunc(matches, byScore)
	return r.newPlan(firstOfEach(matches), options)
}

func (r *Router) matchCalls(work Work) []Match {
	var topics []*parse.Topic
	var entries []index.Entry
	for i, topic := range r.merged.topics {
		if topic != nil {
			topics = append(topics, topic)
			entries = append(entries, r.merged.entries[i])
		}
	}
	library := recall.NewLibrary(topics)

	var matches []Match
	add := func(subject string, moment recall.Moment) {
		for _, pick := range library.Recall(moment) {
			matches = append(matches, Match{
				Entry:           entries[pick.Note],
				Score:           scoreOf(pick.Strength),
				MatchedKeywords: []string{},
				MatchedPatterns: []string{},
				Reason:          subject + ": " + pick.Reason,
				Mode:            index.Lazy,
			})
		}
	}
	for _, file := range work.Files {
		add(file, recall.Moment{File: file, Edits: true})
	}
	for _, command := range work.Commands {
		add(command, recall.Moment{Script: command})
	}
	return slices.DeleteFunc(matches, func(m Match) bool { return m.Entry.Priority == parse.Core }) // it is preloaded
}

// scoreOf places a pick on the scale of a task's matches, where 0.5 is the threshold.
func scoreOf(strength recall.Strength) float64 {
	switch strength {
	case recall.Declared:
		return 1
	case recall.Likely:
		return 0.75
	default:
		return 0.5
	}
}

// firstOfEach keeps each entry's first match.
func firstOfEach(matches []Match) []Match {
	isKept := map[string]bool{}
	return slices.DeleteFunc(matches, func(match Match) bool {
		isRepeat := isKept[match.Entry.ID]
		isKept[match.Entry.ID] = true
		return isRepeat
	})
}
