package commands

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/claude-memories/claude-memories/internal/history"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// readHistory counts the use of each store's topics in Claude Code's transcripts, and warns of damaged transcripts.
func (inv *invocation) readHistory(stores []workspace.Store) []history.Usage {
	projects := inv.workspace.ClaudeProjects()
	wanted := make([]history.Store, len(stores))
	for i, store := range stores {
		wanted[i] = history.Store{Folders: projects.TranscriptFolders(store.Place), Topics: topicsOnDisk(store)}
	}
	options := history.Options{Home: inv.workspace.Env.Home}
	if isTerminal(inv.stderr) {
		options.Progress = inv.progressLine("Reading transcripts")
	}
	usages, problems := history.Count(wanted, options)
	inv.warnOfTranscripts(problems)
	return usages
}

// topicsOnDisk returns where an agent can find each topic. A store in a repository has a copy in each work tree.
func topicsOnDisk(store workspace.Store) []history.Topic {
	roots := []string{store.Place.Root}
	if store.Place.Root == store.Place.Project {
		roots = append(roots, workspace.WorkTrees(store.Place.Project)...)
	}
	topics := make([]history.Topic, len(store.Topics))
	for i, topic := range store.Topics {
		topics[i].Path = topic.Path
		for _, root := range roots {
			topics[i].Files = append(topics[i].Files, filepath.Join(root, filepath.FromSlash(topic.Path)))
		}
	}
	return topics
}

// progressLine returns a function that keeps a percentage up to date on standard error, and erases it at the end.
func (inv *invocation) progressLine(label string) func(done, total int64) {
	shown := ""
	return func(done, total int64) {
		if done >= total {
			inv.sayLines("\r" + strings.Repeat(" ", len(shown)) + "\r")
			return
		}
		line := fmt.Sprintf("%s: %d%%", label, done*100/total)
		if line != shown {
			shown = line
			inv.sayLines("\r" + line)
		}
	}
}

func (inv *invocation) warnOfTranscripts(problems []history.Problem) {
	for _, problem := range problems {
		place := inv.workspace.Shown(problem.Path)
		if problem.Line > 0 {
			place += fmt.Sprintf(":%d", problem.Line)
		}
		inv.say("%s: warning: %s", place, problem.Reason)
	}
}
