package index

import (
	"cmp"
	"path"
	"strings"
	"time"

	"github.com/claude-memories/claude-memories/internal/keywords"
	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/parse"
)

// maxSummaryLength is the kernel's limit, in UTF-16 units.
const maxSummaryLength = 120

// Options adjust [Build]. The zero value is the default.
type Options struct {
	// PathOf turns a path in the store into the path that the table shows. If it is nil, paths are relative to the
	// folder of MEMORY.md.
	PathOf func(path string) string
	// Lazy sets [Table.LazyLoad].
	Lazy bool
	// Orphans adds entries for the topics that MEMORY.md does not reach.
	Orphans bool
	// Depth lets a caller that needs few keywords, or none, save the time that choosing them takes.
	Depth Depth
	// Generated is the table's time. If it is zero, the table takes the newest "modified" in any frontmatter, or
	// else the Unix epoch.
	Generated time.Time
	// Usage is a usage log, from which [Budget.ObservedTask] is computed.
	Usage []Use
}

// Depth says how much of each topic [Build] reads to choose keywords, which is most of its work.
type Depth uint8

// The depths. Only a table of the default depth, WholeTopic, routes well in the kernel.
const (
	WholeTopic         Depth = iota
	NameAndDescription       // leaves out the headings and the body
	DeclaredOnly             // chooses none, so an entry has only the keywords in its frontmatter
)

// Build returns the dispatch table of a store. Its entries are in the order of the store's topics.
func Build(store *parse.Store, options Options) Table {
	pathOf := pathOfOrDefault(store, options.PathOf)
	topics := store.Topics
	if !options.Orphans {
		topics = topics[:countReachable(topics)]
	}

	ids := assignIDs(store, topics)
	entries := make([]Entry, len(topics))
	parallel.Each(len(topics), func(i int) {
		entries[i] = newEntry(topics[i], ids[i], pathOf(topics[i].Path))
	})
	if options.Depth != DeclaredOnly {
		addMissingKeywords(entries, topictext.Of(topics), options.Depth)
	}

	budget := BudgetOf(entries)
	budget.AlwaysLoaded += memoryTokens(store)
	budget.ObservedTask = meanTokensPerTask(options.Usage)

	generated := options.Generated
	if generated.IsZero() {
		generated = newestModified(topics)
	}
	table := Table{
		Version:   formatVersion,
		Generated: generated.UTC().Format(time.RFC3339),
		LazyLoad:  options.Lazy,
		Entries:   entries,
		Budget:    budget,
	}
	if !store.NoIndex {
		table.Source = pathOf(store.Memory.Path)
	}
	return table
}

// memoryTokens returns what MEMORY.md adds to every conversation.
func memoryTokens(store *parse.Store) int {
	if store.Layout.IndexIsSearched {
		return 0
	}
	return textfile.Tokens(store.Memory.Text)
}

func pathOfOrDefault(store *parse.Store, pathOf func(string) string) func(string) string {
	if pathOf != nil {
		return pathOf
	}
	return func(file string) string { return pathFromMemory(store, file) }
}

// pathFromMemory returns a file's path relative to the folder of MEMORY.md.
func pathFromMemory(store *parse.Store, file string) string {
	folder := path.Dir(store.Memory.Path)
	if file == folder {
		return "."
	}
	return slashpath.Rel(folder, file)
}

// countReachable relies on the order of [parse.Store.Topics], in which the orphans come last.
func countReachable(topics []*parse.Topic) int {
	for i, topic := range topics {
		if !topic.Reachable {
			return i
		}
	}
	return len(topics)
}

// newEntry returns a topic's entry, with only the keywords that the topic declares.
func newEntry(topic *parse.Topic, id, shownPath string) Entry {
	declared := &topic.Frontmatter
	summary := cmp.Or(topic.Description, strings.TrimSpace(topic.Name), topic.Path)
	return Entry{
		ID:       id,
		Path:     shownPath,
		Keywords: normalizeKeywords(declared.Keywords),
		Patterns: emptyIfNil(declared.Patterns),
		Priority: priorityOf(topic),
		Summary:  textfile.Shorten(summary, maxSummaryLength),
		Triggers: triggersOrDefault(declared.Triggers),
		Tokens:   textfile.Tokens(topic.Text),
		Lines:    textfile.Lines(topic.Text),
	}
}

// priorityOf returns core for a topic that the agent always loads, because no declared priority can change that.
func priorityOf(topic *parse.Topic) parse.Priority {
	if topic.AlwaysLoaded {
		return parse.Core
	}
	return cmp.Or(topic.Frontmatter.Priority, parse.Domain)
}

// normalizeKeywords puts keywords in lower case, because the kernel never matches a capital, and drops repeats.
func normalizeKeywords(declared []string) []string {
	distinct := []string{}
	seen := map[string]bool{}
	for _, keyword := range declared {
		keyword = strings.ToLower(keyword)
		if !seen[keyword] {
			seen[keyword] = true
			distinct = append(distinct, keyword)
		}
	}
	return distinct
}

// addMissingKeywords chooses keywords for the entries that declare none.
func addMissingKeywords(entries []Entry, texts []topictext.Text, depth Depth) {
	if depth == NameAndDescription {
		for i := range texts {
			texts[i].Headings = ""
			texts[i].Body = ""
		}
	}
	for i, chosen := range keywords.Choose(texts) {
		if len(entries[i].Keywords) == 0 {
			entries[i].Keywords = keywordsOr(chosen, entries[i].ID)
		}
	}
}

// keywordsOr supplies a fallback for an empty list, which the kernel rejects.
func keywordsOr(chosen []string, fallback string) []string {
	if len(chosen) == 0 {
		return []string{fallback}
	}
	return chosen
}

// newestModified returns the latest "modified" time that any topic declares, or else the Unix epoch.
func newestModified(topics []*parse.Topic) time.Time {
	newest := time.Unix(0, 0)
	for _, topic := range topics {
		modified, isValid := plainyaml.Time(topic.Frontmatter.Modified)
		if isValid && modified.After(newest) {
			newest = modified
		}
	}
	return newest
}
