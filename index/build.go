package index

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/parse"
)

// longestSummary is the kernel's limit, in UTF-16 units.
const longestSummary = 120

// Options adjust [Build]. The zero value is the default.
type Options struct {
	// PathOf turns a path of the store into the table's. By default, that is relative to the folder of MEMORY.md.
	PathOf func(path string) string
	// Lazy sets the table's lazyLoad.
	Lazy bool
	// Orphans gives orphans entries too.
	Orphans bool
	// Depth is for a caller that needs few keywords or none, such as a ranking router.
	Depth Depth
	// Generated defaults to the newest "modified" in any frontmatter, else the Unix epoch.
	Generated time.Time
	// Usage fills the budget's observed load.
	Usage []Use
}

// Depth is how much of a topic is read for its keywords, which are most of the work of a table.
type Depth uint8

// The depths. Only a table of the default depth routes well in the kernel.
const (
	WholeTopic Depth = iota
	NameAndDescription
	DeclaredOnly // which leaves most entries without any
)

// Build returns the dispatch table of a store. Entry i is that of the store's topic i.
func Build(store *parse.Store, options Options) Table {
	pathOf := options.PathOf
	if pathOf == nil {
		pathOf = func(file string) string { return slashpath.Rel(path.Dir(store.Memory.Path), file) }
	}
	topics := store.Topics
	if !options.Orphans {
		topics = topics[:countReachable(topics)]
	}

	entries := make([]Entry, len(topics))
	parallel.Each(len(topics), func(i int) { entries[i] = entryOf(topics[i], pathOf) })
	for i, id := range assignIDs(store, topics) {
		entries[i].ID = id
	}
	if options.Depth != DeclaredOnly {
		addKeywords(entries, topictext.Of(topics), options.Depth)
	}

	generated := options.Generated
	if generated.IsZero() {
		generated = newestModified(topics)
	}
	budget := BudgetOf(entries)
	budget.AlwaysLoaded += textfile.Tokens(store.Memory.Text)
	budget.ObservedTask = meanTokensPerTask(options.Usage)
	return Table{
		Version:   formatVersion,
		Generated: generated.UTC().Format(time.RFC3339),
		Source:    pathOf(store.Memory.Path),
		LazyLoad:  options.Lazy,
		Entries:   entries,
		Budget:    budget,
	}
}

func addKeywords(entries []Entry, texts []topictext.Text, depth Depth) {
	if depth == NameAndDescription {
		for i := range texts {
			texts[i].Headings, texts[i].Body = "", ""
		}
	}
	for i, keywords := range extractKeywords(texts) {
		if len(entries[i].Keywords) == 0 {
			entries[i].Keywords = orElse(keywords, entries[i].ID)
		}
	}
}

func countReachable(topics []*parse.Topic) int {
	if first := slices.IndexFunc(topics, func(topic *parse.Topic) bool { return !topic.Reachable }); first >= 0 {
		return first
	}
	return len(topics)
}

func entryOf(topic *parse.Topic, pathOf func(string) string) Entry {
	declared := &topic.Frontmatter
	entry := Entry{
		Path:     pathOf(topic.Path),
		Keywords: lowerDistinct(declared.Keywords),
		Patterns: orEmpty(declared.Patterns),
		Priority: cmp.Or(declared.Priority, parse.Domain),
		Summary:  textfile.Shorten(cmp.Or(topic.Description, strings.TrimSpace(topic.Name), topic.Path), longestSummary),
		Triggers: parse.DefaultTriggers(),
		Tokens:   textfile.Tokens(topic.Text),
		Lines:    textfile.Lines(topic.Text),
	}
	if declared.Triggers != nil {
		entry.Triggers = *declared.Triggers
	}
	return entry
}

// lowerDistinct lowers declared keywords, because the kernel never matches a capital.
func lowerDistinct(keywords []string) []string {
	distinct := []string{}
	for _, keyword := range keywords {
		if keyword = strings.ToLower(keyword); !slices.Contains(distinct, keyword) {
			distinct = append(distinct, keyword)
		}
	}
	return distinct
}

func orElse(keywords []string, fallback string) []string {
	if len(keywords) == 0 {
		return []string{fallback}
	}
	return keywords
}

func newestModified(topics []*parse.Topic) time.Time {
	layouts := []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02T15:04Z07:00", time.DateOnly}
	newest := time.Unix(0, 0)
	for _, topic := range topics {
		if topic.Frontmatter.Modified == "" {
			continue
		}
		written := strings.ReplaceAll(strings.Replace(topic.Frontmatter.Modified, " ", "T", 1), " ", "")
		for _, layout := range layouts {
			if modified, err := time.Parse(layout, written); err == nil && modified.After(newest) && modified.UTC().Year() <= 9999 {
				newest = modified
			}
		}
	}
	return newest
}
