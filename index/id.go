package index

import (
	"fmt"
	"hash/fnv"
	"path"
	"strings"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

const maxIDLength = 60

// IsID reports whether id is valid in a table: kebab case, and at most 60 characters.
func IsID(id string) bool {
	if id == "" || len(id) > maxIDLength {
		return false
	}
	kebab, _ := kebabCase(id)
	return kebab == id
}

// assignIDs returns a valid and unique id for each topic.
func assignIDs(store *parse.Store, topics []*parse.Topic) []string {
	ids := make([]string, len(topics))
	claims := make([]idClaim, len(topics))
	for i, topic := range topics {
		claims[i] = idClaim{topic: topic, file: pathFromMemory(store, topic.Path), id: &ids[i]}
	}
	// Orphans choose last, so that adding them to a table changes no other id.
	reachable := countReachable(topics)
	taken := make(takenIDs, len(topics))
	taken.settle(claims[:reachable])
	taken.settle(claims[reachable:])
	return ids
}

// An idClaim is a topic that needs an id.
type idClaim struct {
	topic *parse.Topic
	// file is the topic's path from the folder of MEMORY.md.
	file string
	// id receives the result.
	id *string
}

type takenIDs map[string]bool

// settle gives every claim an id. All topics try their first choice before any tries its second, so one topic's
// fallback never takes the id that another would naturally have.
func (taken takenIDs) settle(claims []idClaim) {
	claims = taken.grant(claims, idClaim.declaredID)
	claims = taken.grant(claims, idClaim.idFromName)
	claims = taken.grant(claims, idClaim.idFromPath)
	for salt := ""; len(claims) > 0; salt += "+" {
		claims = taken.grant(claims, func(claim idClaim) string { return idWithHash(claim.name(), claim.file+salt) })
	}
}

// grant gives each claim the id that choose returns for it, unless that is empty or taken. It returns the claims
// that are left.
func (taken takenIDs) grant(claims []idClaim, choose func(idClaim) string) []idClaim {
	wanted := make([]string, len(claims))
	parallel.Each(len(claims), func(i int) { wanted[i] = choose(claims[i]) })

	left := claims[:0]
	for i, claim := range claims {
		id := wanted[i]
		if id == "" || taken[id] {
			left = append(left, claim)
			continue
		}
		taken[id] = true
		*claim.id = id
	}
	return left
}

// declaredID returns the id in the topic's frontmatter, if that is valid.
func (c idClaim) declaredID() string {
	if IsID(c.topic.Frontmatter.ID) {
		return c.topic.Frontmatter.ID
	}
	return ""
}

func (c idClaim) idFromName() string {
	return newID(c.name(), c.file)
}

// idFromPath includes the topic's folders, which tell a/notes.md from b/notes.md.
func (c idClaim) idFromPath() string {
	return newID(strings.TrimSuffix(c.file, path.Ext(c.file)), c.file)
}

// name returns the text to make an id from: the declared id, else the name before an arrow, else the file's stem.
func (c idClaim) name() string {
	if c.topic.Frontmatter.ID != "" {
		return c.topic.Frontmatter.ID
	}
	entry := c.topic.Entry
	if entry != nil && entry.Form == parse.Arrow {
		kebab, isComplete := kebabCase(entry.Name)
		if kebab != "" && isComplete {
			return entry.Name
		}
	}
	return slashpath.Stem(c.topic.Path)
}

// newID returns a name in kebab case. If that loses words, as it does in other scripts, a hash of file replaces them.
func newID(name, file string) string {
	kebab, isComplete := kebabCase(name)
	if kebab == "" || !isComplete {
		return idWithHash(name, file)
	}
	return shortenID(kebab, maxIDLength)
}

func idWithHash(name, file string) string {
	hash := fnv.New32a()
	hash.Write([]byte(words.Fold(file)))
	suffix := fmt.Sprintf("-%08x", hash.Sum32())

	kebab, _ := kebabCase(name)
	if kebab == "" {
		return "topic" + suffix
	}
	return shortenID(kebab, maxIDLength-len(suffix)) + suffix
}

// kebabCase joins the ASCII words of a name with hyphens. isComplete is false if it had to drop any other word.
func kebabCase(name string) (kebab string, isComplete bool) {
	kept := make([]string, 0, 16)
	isComplete = true
	for _, word := range words.Split(words.StripAccents(name)) {
		word = words.Fold(word)
		if words.IsASCII(word) {
			kept = append(kept, strings.ReplaceAll(word, ".", "-"))
		} else {
			isComplete = false
		}
	}
	return strings.Join(kept, "-"), isComplete
}

// shortenID cuts an id to at most limit bytes, between words if it can.
func shortenID(id string, limit int) string {
	if len(id) <= limit {
		return id
	}
	lastHyphen := strings.LastIndexByte(id[:limit+1], '-')
	if lastHyphen > 0 {
		return id[:lastHyphen]
	}
	return id[:limit]
}
