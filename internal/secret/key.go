package secret

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// privateKeys finds PEM and PGP private keys. A header with no key material
// after it is someone writing about keys.
func privateKeys(text string) []Match {
	const (
		opening      = "-----BEGIN "
		longestLabel = 40
	)
	if !strings.Contains(text, "VATE KEY") { // a rare first letter is quick to look for
		return nil
	}
	var found []Match
	for offset := 0; ; {
		at := strings.Index(text[offset:], opening)
		if at < 0 {
			return found
		}
		start := offset + at
		offset = start + len(opening)
		label, _, closed := strings.Cut(text[offset:min(len(text), offset+longestLabel)], "-----")
		if !closed || !strings.Contains(label, "PRIVATE KEY") {
			continue
		}
		offset += len(label)
		if end := endOfMaterial(text, offset); end > offset {
			// The dashes stay out of the match, which must not look like a rule or a list when masked.
			found = append(found, Match{"private key", start + len("-----"), end})
			offset = end
		}
	}
}

// endOfMaterial returns the end of the base64 lines that directly follow a header, or from when there are none.
func endOfMaterial(text string, from int) int {
	const shortestLine, longestGap = 32, 200
	end := from
	for at := from; at < len(text) && at-end <= longestGap; {
		rest := text[at:]
		length := len(rest) - len(strings.TrimLeftFunc(rest, isBase64))
		switch {
		case strings.HasPrefix(rest, "-----END") && end > from:
			return at
		case strings.HasPrefix(rest, `\n`) || strings.HasPrefix(rest, `\r`): // in a JSON string
			at += len(`\n`)
		case length == 0:
			at++
		case end == from && slices.ContainsFunc(armourHeaders, func(header string) bool { return strings.HasPrefix(rest, header) }):
			at += max(1, strings.IndexAny(textfile.Head(rest, longestGap), "\n\\"))
		case length >= shortestLine && !isPlaceholder(rest[:length]) && !isHex(rest[:length]):
			at += length
			end = at
		case end > from && strings.Contains(textfile.Head(rest, longestGap), "-----END"): // the short last line
			at += length
		default:
			return end
		}
	}
	return end
}

var armourHeaders = []string{"Proc-Type:", "DEK-Info:", "Version:", "Comment:"}

func isBase64(r rune) bool {
	return r < utf8.RuneSelf && isAlphanumeric(byte(r)) || r == '+' || r == '/' || r == '='
}
