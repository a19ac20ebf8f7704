// Package action knows the things that agents do in every project, such as committing and deploying.
//
// Most notes that a conversation needs are standing rules about one of these. The package recognises an
// action in a command ([OfCommand]), an edited file ([OfEdit]), a prompt ([RequestedBy]) and a note ([Action.CountIn]).
package action

import "slices"

// Action is a kind of thing that an agent does. Its value completes the phrase "a rule about".
type Action string

// The actions.
const (
	Branch      Action = "branches"
	Stage       Action = "staging changes"
	Commit      Action = "commits"
	Push        Action = "pushing"
	PullRequest Action = "pull requests"
	Review      Action = "code review"
	Merge       Action = "merging"
	Rebase      Action = "rebasing"
	FileIssue   Action = "filing issues"
	PickIssue   Action = "working on issues"
	Test        Action = "tests"
	Lint        Action = "linting"
	Deploy      Action = "deploys"
	Release     Action = "releases"
	Migrate     Action = "migrations"
	AddPackage  Action = "dependencies"
	Delegate    Action = "subagents"
	WriteCode   Action = "writing code"
	WriteUI     Action = "the user interface"
	WriteDocs   Action = "documentation"
)

// Next returns the actions that usually follow soon. What a hook adds to a tool call reaches the agent
// only after that call, so a rule is in time only if it is shown one action early.
func (a Action) Next() []Action {
	switch a {
	case Stage:
		return []Action{Commit}
	case Commit:
		return []Action{Push}
	case Push:
		return []Action{PullRequest}
	case PullRequest:
		return []Action{Push, Merge}
	default:
		return nil
	}
}

// HasVagueName reports whether the words for an action have other uses, as "agents" and "review" do.
// Such a word shows what a note is about only if it stands in the note's name.
func (a Action) HasVagueName() bool {
	return slices.Contains([]Action{Branch, Review, Delegate, WriteCode, WriteUI, WriteDocs, AddPackage}, a)
}

// IsPartOfGit reports whether a guide to Git would cover the action.
func (a Action) IsPartOfGit() bool {
	return slices.Contains([]Action{Branch, Commit, Push, PullRequest, Merge, Rebase}, a)
}

// appendNew adds an action to a list, unless it is already there.
func appendNew(actions []Action, a Action) []Action {
	if slices.Contains(actions, a) {
		return actions
	}
	return append(actions, a)
}
