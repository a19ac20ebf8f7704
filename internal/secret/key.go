package secret

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/ascii"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

const (
	dashes     = "-----"
	keyOpening = dashes + "BEGIN "
	keyClosing = dashes + "END"
	// longestGap is the most text that may stand between two lines of a key, such as quote marks or a header.
	longestGap = 200
)

// findPrivateKeys finds PEM and PGP private keys. An opening line with no key
// material after it is somebody writing about keys, and is no match.
func findPrivateKeys(text string) []Match {
	// The search is quickest for a string that starts with a rare letter.
	if !strings.Contains(text, "VATE KEY") {
		return nil
	}
	const longestLabel = 40
	var found []Match
	for offset := 0; ; {
		distance := strings.Index(text[offset:], keyOpening)
		if distance < 0 {
			return found
		}
		start := offset + distance
		offset = start + len(keyOpening)
		label, _, isClosed := strings.Cut(text[offset:min(len(text), offset+longestLabel)], dashes)
		if !isClosed || !strings.Contains(label, "PRIVATE KEY") {
			continue
		}
		offset += len(label)
		if end := endOfKeyMaterial(text, offset); end > offset {
			// The dashes stay outside the match, so that the masked line still shows "BEGI".
			found = append(found, Match{Kind: "private key", Start: start + len(dashes), End: end})
			offset = end
		}
	}
}

// endOfKeyMaterial returns the end of the base64 lines that follow the offset from, or from if there are none.
func endOfKeyMaterial(text string, from int) int {
	end := from
	for offset := from; offset < len(text) && offset-end <= longestGap; {
		rest := text[offset:]
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isBase64))]
		hasMaterial := end > from
		switch {
		case hasMaterial && strings.HasPrefix(rest, keyClosing):
			return offset
		case strings.HasPrefix(rest, `\n`), strings.HasPrefix(rest, `\r`): // a line break in a JSON string
			offset += len(`\n`)
		case word == "":
			offset++
		case !hasMaterial && startsWithHeader(rest):
			offset += max(1, strings.IndexAny(textfile.Head(rest, longestGap), "\n\\"))
		case isLineOfKey(word):
			offset += len(word)
			end = offset
		case hasMaterial && strings.Contains(textfile.Head(rest, longestGap), keyClosing): // the short last line
			offset += len(word)
		default:
			return end
		}
	}
	return end
}

func isLineOfKey(word string) bool {
	const shortestLine = 32
	return len(word) >= shortestLine && !isPlaceholder(word) && !isHex(word)
}

// startsWithHeader reports whether text starts with one of the lines that may come before a key's material.
func startsWithHeader(text string) bool {
	headers := []string{"Proc-Type:", "DEK-Info:", "Version:", "Comment:"}
	return slices.ContainsFunc(headers, func(header string) bool { return strings.HasPrefix(text, header) })
}

func isBase64(r rune) bool {
	if r >= utf8.RuneSelf {
		return false
	}
	return ascii.IsAlphanumeric(byte(r)) || r == '+' || r == '/' || r == '='
}
