package jsonfile

import (
	"encoding/json"
	"strings"

	"github.com/claude-memories/claude-memories/internal/secret"
)

// MaskSecrets masks the secrets in each string of a JSON text, and reports whether there were any.
//
// It decodes each string by itself. Masking the text as a whole would miss a secret
// that has an escape in it, and could overwrite a quote and so break the JSON.
func MaskSecrets(text string) (masked string, hadSecret bool) {
	var result strings.Builder
	copied := 0
	previous, previousEnd := "", 0
	for {
		distance := strings.IndexByte(text[previousEnd:], '"')
		if distance < 0 {
			break
		}
		start := previousEnd + distance
		end := endOfString(text, start)
		value := decodeString(text[start:end])
		key := ""
		if strings.TrimSpace(text[previousEnd:start]) == ":" {
			key = previous
		}
		if hidden := secret.HideValue(key, value); hidden != value {
			encoded, _ := json.Marshal(hidden) // a string always encodes
			result.WriteString(text[copied:start])
			result.Write(encoded)
			copied = end
		}
		previous, previousEnd = value, end
	}
	if copied == 0 {
		return text, false
	}
	result.WriteString(text[copied:])
	return result.String(), true
}

// endOfString returns the offset after the string that opens at start, or the end of text if it is not closed.
func endOfString(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}

// decodeString returns the value of a quoted string. It returns "" for a broken one, which encoding/json will refuse.
func decodeString(quoted string) string {
	if len(quoted) > 1 && strings.HasSuffix(quoted, `"`) && !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	var value string
	if json.Unmarshal([]byte(quoted), &value) != nil {
		return ""
	}
	return value
}
