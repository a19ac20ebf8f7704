package compact

import (
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// The patterns are compiled on first use, so that no other command pays for them.
var (
	// anchorLink matches [text](#anchor), [label]: #anchor, [[#Heading]] and href="#anchor".
	anchorLink = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:\]\( *<?|\]: *<?|href=["'])#([^\s)>"']+)|\[\[#([^\]|\n]+)`)
	})
	// namedAnchor matches <a id="anchor">, <a name="anchor"> and {#anchor}.
	namedAnchor = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<\w[^<>\n]*?\s(?:id|name)=["']?([^\s"'>]+)|\{#([^\s{}]+)\}`)
	})
)

// anchors maps each place in a file to which a link can lead to its offset. The keys are slugs.
type anchors map[string]int

// anchorsOf names the headings of a file as GitHub does: the second "Rules" is "rules-1".
func anchorsOf(file *parse.File) anchors {
	found := anchors{}
	repeats := map[string]int{}
	for _, heading := range file.Headings {
		name := slug(markdown.Plain(file.At(heading.Span)))
		repeats[name]++
		if repeats[name] > 1 {
			name += "-" + strconv.Itoa(repeats[name]-1)
		}
		found.add(name, heading.Span.Start)
	}
	offset := 0
	for line := range strings.Lines(file.Text) {
		if strings.ContainsAny(line, "<{") && !file.Syntax().IsLiteral(offset) {
			for _, name := range matchedSlugs(namedAnchor(), line) {
				found.add(name, offset)
			}
		}
		offset += len(line)
	}
	return found
}

func (a anchors) add(name string, offset int) {
	_, isTaken := a[name]
	if !isTaken {
		a[name] = offset
	}
}

// slug turns a heading or the anchor of a link into the form in which the two are compared. It is more lenient
// than GitHub about hyphens at the ends, which people leave out where a heading starts with an emoji.
func slug(text string) string {
	decoded, err := url.PathUnescape(text)
	if err == nil {
		text = decoded
	}
	return strings.Trim(strings.Map(func(r rune) rune {
		switch {
		case r == ' ', r == '-':
			return '-'
		case r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, text), "-")
}

// linkedAnchors returns the anchors in its own file to which a text links.
func linkedAnchors(text string) []string {
	if !strings.Contains(text, "#") {
		return nil
	}
	for _, mark := range [...]string{"](", "]:", "[[", "href="} {
		if strings.Contains(text, mark) {
			return matchedSlugs(anchorLink(), text)
		}
	}
	return nil
}

func matchedSlugs(pattern *regexp.Regexp, text string) []string {
	var slugs []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		slugs = append(slugs, slug(match[1]+match[2]))
	}
	return slugs
}

// inboundAnchors returns the anchors of MEMORY.md to which the store links by the file's name,
// as in [rules](MEMORY.md#rules) or [[MEMORY#Rules]].
func inboundAnchors(store *parse.Store) []string {
	name := path.Base(store.Memory.Path)
	wikilink := "[[" + strings.TrimSuffix(name, ".md") + "#"
	slugs := slugsAfter(store.Memory.Text, name+"#", " )>\"'`]\n")
	for _, topic := range store.Topics {
		slugs = append(slugs, slugsAfter(topic.Text, name+"#", " )>\"'`]\n")...)
		slugs = append(slugs, slugsAfter(topic.Text, wikilink, "|]\n")...)
	}
	return slugs
}

// slugsAfter returns what follows each occurrence of a prefix in a text, up to any of the ending characters.
func slugsAfter(text, prefix, endings string) []string {
	var slugs []string
	for _, rest := range strings.Split(text, prefix)[1:] {
		end := strings.IndexAny(rest, endings)
		if end >= 0 {
			rest = rest[:end]
		}
		slugs = append(slugs, slug(rest))
	}
	return slugs
}
