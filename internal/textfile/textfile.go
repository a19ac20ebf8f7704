// Package textfile turns files, however their editor saved them, into plain
// UTF-8 with LF line endings, and measures the result.
package textfile

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// BOM is the UTF-8 byte-order mark.
const BOM = "\xef\xbb\xbf"

// The reasons why bytes are not text. Each completes a sentence that starts with a file's name.
var (
	ErrBinary    = errors.New("is binary, not text")
	ErrEncrypted = errors.New("is binary: git-crypt has encrypted it")
	ErrBareUTF16 = errors.New("looks like UTF-16 without a byte-order mark")
)

// IsNotText reports whether err is one of the reasons above.
func IsNotText(err error) bool {
	return errors.Is(err, ErrBinary) || errors.Is(err, ErrEncrypted) || errors.Is(err, ErrBareUTF16)
}

// Decode returns raw as UTF-8 with LF line endings and no byte-order mark.
// It reads UTF-8, UTF-16 with a byte-order mark, and Windows-1252.
func Decode(raw string) (string, error) {
	text := raw
	if IsUTF16(raw) {
		decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(raw)
		if err != nil || strings.IndexByte(decoded, 0) >= 0 { // the mark of UTF-32 starts with the same bytes
			return "", ErrBinary
		}
		text = decoded
	}
	if strings.IndexByte(text, 0) >= 0 {
		return "", whyNotText(text)
	}
	text = TrimBOM(text)
	if !utf8.ValidString(text) {
		text = fromWindows1252(text)
	}
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return text, nil
}

// IsUTF16 reports whether raw starts with a byte-order mark of UTF-16.
func IsUTF16(raw string) bool {
	return strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff")
}

// TrimBOM removes the UTF-8 byte-order mark. A file may have several, if a tool did not notice the first.
func TrimBOM(text string) string {
	for strings.HasPrefix(text, BOM) {
		text = text[len(BOM):]
	}
	return text
}

// whyNotText returns the likeliest reason why raw contains a zero byte.
func whyNotText(raw string) error {
	if strings.HasPrefix(raw, "\x00GITCRYPT") {
		return ErrEncrypted
	}
	// In UTF-16, every second byte of English text is zero.
	const sample = 8
	first := strings.IndexByte(raw, 0)
	if len(raw) < first+sample {
		return ErrBinary
	}
	for i := first; i+1 < first+sample; i += 2 {
		if raw[i] != 0 || raw[i+1] == 0 {
			return ErrBinary
		}
	}
	return fmt.Errorf("%w from line %d on: save it as UTF-8", ErrBareUTF16, Lines(raw[:first]))
}

// fromWindows1252 decodes text that is not valid UTF-8. If it is mostly UTF-8, only the
// stray bytes are converted, so that one pasted character does not garble all the others.
func fromWindows1252(raw string) string {
	var sequences, strays int
	for _, r := range raw {
		if r == utf8.RuneError {
			strays++
		} else if r >= utf8.RuneSelf {
			sequences++
		}
	}
	isMostlyUTF8 := sequences >= strays
	var text strings.Builder
	for i := 0; i < len(raw); {
		r, size := utf8.DecodeRuneInString(raw[i:])
		if size == 1 || !isMostlyUTF8 {
			r, size = charmap.Windows1252.DecodeByte(raw[i]), 1
		}
		text.WriteRune(r)
		i += size
	}
	return text.String()
}
