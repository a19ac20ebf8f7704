package secret

import "strings"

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

// endOfMaterial returns the end of the base64 lines that follow a header, or
// from when there are none.
func endOfMaterial(text string, from int) int {
	const (
		shortestLine = 32
		// longestGap allows for the headers of an encrypted key.
		longestGap = 160
	)
	end := from
	for i := from; i < len(text) && i-end <= longestGap; i++ {
		if strings.HasPrefix(text[i:], "-----END") {
			if end > from {
				return i
			}
			break
		}
		start := i
		for i < len(text) && (isAlphanumeric(text[i]) || text[i] == '+' || text[i] == '/' || text[i] == '=') {
			i++
		}
		if i-start >= shortestLine && !isPlaceholder(text[start:i]) {
			end = i
		}
		if i > start {
			i--
		}
	}
	return end
}
