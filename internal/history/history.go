// Package history counts how often Claude Code's transcripts show each topic of a store in use.
//
// Start with [Count]. Its results hold only paths, numbers and times: no text of a conversation leaves this package.
package history

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Store is what [Count] needs to know about a memory store.
type Store struct {
	// Folders are the folders that hold the transcripts of the store's project.
	Folders []string
	Topics  []Topic
}

// Topic is one note of a [Store].
type Topic struct {
	// Path names the topic in the results.
	Path string
	// Files lists the topic's absolute path in each work tree of the project, with symbolic links resolved.
	Files []string
}

// Options adjust [Count].
type Options struct {
	// Home is the folder that "~" stands for in a shell command.
	Home string
	// Progress, if set, is told how many bytes have been read, and how many there are. The two are equal only in the
	// last call. Calls do not overlap.
	Progress func(done, total int64)
}

// Usage is the use of one store's topics.
type Usage struct {
	// Conversations counts the conversations that the figures rest on. A subagent belongs to the one that started it.
	Conversations int `json:"conversations"`
	// Days counts the calendar days, in UTC, from the first of those conversations to the last.
	Days int `json:"days"`
	// Topics is in the order of [Store.Topics].
	Topics []TopicUsage `json:"topics"`
	// Loads lists each topic once for every task in which it was used.
	Loads []Load `json:"-"`
}

// TopicUsage is the use of one topic.
type TopicUsage struct {
	Path string `json:"path"`
	// Reads counts the tool calls with which the agent read the topic.
	Reads int `json:"reads"`
	// Shown counts the times that a hook, or Claude Code's own recall, put the topic before the agent.
	Shown int `json:"shown"`
	// LastUsed is nil if the topic was never used, or if no use has a time.
	LastUsed *time.Time `json:"lastUsed"`
}

// Uses returns how often the topic was read or shown.
func (u TopicUsage) Uses() int {
	return u.Reads + u.Shown
}

// Load says that a task used a topic. A task is all the work that follows one prompt, or the work of one subagent.
type Load struct {
	// Task is the same for all loads of one task.
	Task string
	// Topic is an index into [Store.Topics].
	Topic int
}

// Problem is a transcript, or a folder of them, that could not be read in full.
type Problem struct {
	Path string
	// Line is the first line that was skipped, or 0 if the problem is not about a line.
	Line int
	// Reason says what went wrong, without the path.
	Reason string
}

// Count reads the transcripts of the stores, and returns one Usage for each store. A transcript that several stores
// share is read once. A damaged transcript gives a Problem, and its intact lines still count.
func Count(stores []Store, options Options) ([]Usage, []Problem) {
	listing := listTranscripts(stores)
	scans := scanAll(listing.files, newFinder(stores, options.Home), options.Progress)

	problems := listing.problems
	for _, scanned := range scans {
		problems = append(problems, scanned.problems...)
	}
	usages := make([]Usage, len(stores))
	for i, store := range stores {
		counts := newTally(store.Topics)
		for _, folder := range store.Folders {
			for _, file := range listing.inFolder[folder] {
				counts.add(scans[file])
			}
		}
		usages[i] = counts.usage()
	}
	return usages, problems
}

// A tally adds up the transcripts of one store.
type tally struct {
	topics []TopicUsage
	// topicAt maps each normalised path of a topic to its index in topics.
	topicAt       map[string]int
	counted       map[countedUse]bool
	loads         map[Load]bool
	conversations map[string]bool
	period        period
}

// A countedUse identifies a use, so that its copy in a forked conversation is not counted again.
type countedUse struct {
	step  stepID
	topic int
}

func newTally(topics []Topic) *tally {
	counts := &tally{
		topics:        make([]TopicUsage, len(topics)),
		topicAt:       map[string]int{},
		counted:       map[countedUse]bool{},
		loads:         map[Load]bool{},
		conversations: map[string]bool{},
	}
	for i, topic := range topics {
		counts.topics[i].Path = topic.Path
		for _, file := range topic.Files {
			counts.topicAt[normalise(file)] = i
		}
	}
	return counts
}

func (t *tally) add(scanned scan) {
	if scanned.conversation != "" {
		t.conversations[scanned.conversation] = true
	}
	t.period.include(scanned.period.first)
	t.period.include(scanned.period.last)
	for _, found := range scanned.uses {
		t.addUse(found)
	}
}

func (t *tally) addUse(found use) {
	index, inStore := t.topicAt[found.file]
	key := countedUse{step: found.step, topic: index}
	if !inStore || t.counted[key] {
		return
	}
	t.counted[key] = true
	t.loads[Load{Task: found.task, Topic: index}] = true

	topic := &t.topics[index]
	if found.isRead() {
		topic.Reads++
	} else {
		topic.Shown++
	}
	isLatest := topic.LastUsed == nil || found.time.After(*topic.LastUsed)
	if isLatest && !found.time.IsZero() {
		topic.LastUsed = &found.time
	}
}

func (t *tally) usage() Usage {
	loads := slices.SortedFunc(maps.Keys(t.loads), func(a, b Load) int {
		return cmp.Or(cmp.Compare(a.Task, b.Task), cmp.Compare(a.Topic, b.Topic))
	})
	return Usage{Conversations: len(t.conversations), Days: t.period.days(), Topics: t.topics, Loads: loads}
}

// A period runs from the earliest to the latest time that it was given.
type period struct {
	first, last time.Time
}

func (p *period) include(moment time.Time) {
	if moment.IsZero() {
		return
	}
	if p.first.IsZero() || moment.Before(p.first) {
		p.first = moment
	}
	if moment.After(p.last) {
		p.last = moment
	}
}

// days counts the calendar days that the period touches, in UTC.
func (p *period) days() int {
	const day = 24 * time.Hour
	if p.first.IsZero() {
		return 0
	}
	return int(p.last.Truncate(day).Sub(p.first.Truncate(day))/day) + 1
}
