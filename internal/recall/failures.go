package recall

import (
	"iter"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// quotingError picks the notes that have met an error before. They quote its message, or have its code.
func (l Library) quotingError(output string) []Pick {
	const maxNotes = 2
	output = errorLines(output)
	var picks []Pick
	for i, note := range l.notes {
		for offset, quote := range quotedMessages(note.Text) {
			if strings.Contains(output, quote) {
				found := mention{note: i, count: 1, offset: offset}
				picks = append(picks, l.pickMention(found, Likely, "quotes the error"))
				break
			}
		}
	}
	for _, code := range errorCodes(output) {
		if mentions := l.mentionsOf(code); len(mentions) == 1 {
			picks = append(picks, l.pickMention(mentions[0], Likely, "has the error code "+code))
		}
	}
	return best(picks, maxNotes)
}

// errorLines returns the start and the end of a command's output, where an error is.
func errorLines(output string) string {
	const endBytes = 2 << 10
	if len(output) <= 2*endBytes {
		return output
	}
	return textfile.Head(output, endBytes) + "\n" + strings.ToValidUTF8(output[len(output)-endBytes:], "")
}

// quotedMessages yields what stands in backticks or double quotes and is long enough for a message, with its offset.
func quotedMessages(text string) iter.Seq2[int, string] {
	const minWords, minBytes, maxBytes = 3, 16, 300
	return func(yield func(int, string) bool) {
		for _, mark := range []string{"`", `"`} {
			// Every run between two marks is tried. One that lies between two quotations matches no error.
			offset := 0
			for run := range strings.SplitSeq(text, mark) {
				isBetweenMarks := offset > 0 && offset+len(run) < len(text)
				hasLength := minBytes <= len(run) && len(run) <= maxBytes
				isMessage := isBetweenMarks && hasLength && strings.Count(run, " ") >= minWords-1
				if isMessage && !yield(offset, strings.TrimRight(run, ".… ")) {
					return
				}
				offset += len(run) + len(mark)
			}
		}
	}
}

// errorCodes returns the words of an output that look like ENOSPC, SIGKILL or TS2345.
func errorCodes(output string) []string {
	const maxCodes, minLength = 8, 5
	var codes []string
	for _, word := range words.Split(output) {
		if len(word) < minLength || word != strings.ToUpper(word) || !words.IsASCII(word) || len(codes) == maxCodes {
			continue
		}
		digits := words.CountDigits(word)
		isNumbered := digits >= 3 && word[0] > '9' && !strings.Contains(word, ".")
		isSystemError := digits == 0 && word[0] == 'E' && words.FrequencyOf(strings.ToLower(word)) == words.Rare
		if isNumbered || isSystemError || strings.HasPrefix(word, "SIG") {
			codes = append(codes, word)
		}
	}
	return codes
}
