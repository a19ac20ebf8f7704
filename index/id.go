package index

import (
	"fmt"
	"hash/fnv"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

const longestID = 60

// IsID reports whether id is valid in a table: kebab case, and at most 60 characters.
func IsID(id string) bool {
	kebab, _ := kebabCase(id)
	return id != "" && len(id) <= longestID && kebab == id
}

// assignIDs gives out declared ids, then natural ones, and only then settles
// collisions, so that one topic's fallback never takes another's own id.
// Orphans come last, so that indexing them changes no other id.
func assignIDs(store *parse.Store, topics []*parse.Topic) []string {
	ids := make([]string, len(topics))
	taken := make(map[string]bool, len(topics))
	relative := func(topic *parse.Topic) string { return slashpath.Rel(path.Dir(store.Memory.Path), topic.Path) }
	choices := []func(*parse.Topic) string{
		func(topic *parse.Topic) string {
			if IsID(topic.Frontmatter.ID) {
				return topic.Frontmatter.ID
			}
			return ""
		},
		func(topic *parse.Topic) string { return idFrom(idSource(topic), relative(topic)) },
		func(topic *parse.Topic) string {
			return idFrom(strings.TrimSuffix(relative(topic), path.Ext(topic.Path)), relative(topic))
		},
	}
	for _, reachable := range []bool{true, false} {
		var open []int
		for i, topic := range topics {
			if topic.Reachable == reachable {
				open = append(open, i)
			}
		}
		assign := func(choose func(*parse.Topic) string) (settled bool) {
			open = slices.DeleteFunc(open, func(i int) bool { return ids[i] != "" })
			chosen := make([]string, len(open))
			parallel.Each(len(open), func(j int) { chosen[j] = choose(topics[open[j]]) })
			settled = true
			for j, id := range chosen {
				if id != "" && !taken[id] {
					ids[open[j]], taken[id] = id, true
				} else {
					settled = false
				}
			}
			return settled
		}
		for _, choose := range choices {
			assign(choose)
		}
		for salt := ""; ; salt += "+" {
			if assign(func(topic *parse.Topic) string { return withHash(idSource(topic), relative(topic)+salt) }) {
				break
			}
		}
	}
	return ids
}

func idSource(topic *parse.Topic) string {
	if topic.Frontmatter.ID != "" {
		return topic.Frontmatter.ID
	}
	if entry := topic.Entry; entry != nil && entry.Form == parse.Arrow {
		if kebab, whole := kebabCase(entry.Name); kebab != "" && whole {
			return entry.Name
		}
	}
	return slashpath.Stem(topic.Path)
}

// idFrom adds a hash where kebab case loses words, as it does in other scripts.
func idFrom(name, file string) string {
	if kebab, whole := kebabCase(name); kebab != "" && whole {
		return cutID(kebab, longestID)
	}
	return withHash(name, file)
}

func withHash(name, file string) string {
	hash := fnv.New32a()
	hash.Write([]byte(words.Fold(file)))
	suffix := fmt.Sprintf("-%08x", hash.Sum32())
	if kebab, _ := kebabCase(name); kebab != "" {
		return cutID(kebab, longestID-len(suffix)) + suffix
	}
	return "topic" + suffix
}

// kebabCase also reports whether every word of name could be kept.
func kebabCase(name string) (kebab string, whole bool) {
	kept := make([]string, 0, 16)
	whole = true
	for _, word := range words.Split(words.StripAccents(name)) {
		if word = words.Fold(word); words.IsASCII(word) {
			kept = append(kept, strings.ReplaceAll(word, ".", "-"))
		} else {
			whole = false
		}
	}
	return strings.Join(kept, "-"), whole
}

func cutID(id string, limit int) string {
	if len(id) <= limit {
		return id
	}
	if hyphen := strings.LastIndexByte(id[:limit+1], '-'); hyphen > 0 {
		return id[:hyphen]
	}
	return id[:limit]
}
