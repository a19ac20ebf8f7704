package recall

import (
	"iter"
	"slices"
	"strings"
	"unicode"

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
	return textfile.BothEnds(output, endBytes)
}

// quotedMessages yields what stands in backticks or double quotes and reads like a message, with its offset.
func quotedMessages(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for from := 0; ; {
			offset := strings.IndexAny(text[from:], "`\"")
			if offset < 0 {
				return
			}
			mark := text[from+offset : from+offset+1]
			from += offset + len(mark)
			length := strings.IndexAny(text[from:], mark+"\n")
			if length < 0 || text[from+length] == '\n' { // the mark opens nothing
				continue
			}
			quote := strings.Trim(text[from:from+length], ".… ")
			if isMessage(quote) && !yield(from, quote) {
				return
			}
			from += length + len(mark)
		}
	}
}

// everydayErrors have so many causes that a note which quotes one is unlikely to know this one.
var everydayErrors = []string{
	"no such file or directory", "command not found", "is not a function", "cannot read properties of undefined",
}

func isMessage(quote string) bool {
	const minSpaces, minBytes, maxBytes = 2, 16, 300
	if len(quote) < minBytes || len(quote) > maxBytes || !strings.ContainsFunc(quote, unicode.IsLetter) {
		return false
	}
	isEveryday := slices.ContainsFunc(everydayErrors, func(e string) bool { return strings.EqualFold(e, quote) })
	hasSeveralWords := strings.Count(quote, " ") >= minSpaces || words.IsUnspaced(quote)
	return hasSeveralWords && !isEveryday
}

// errorCodes returns the different words of an output that look like ENOSPC, ERR_REQUIRE_ESM or TS2345.
func errorCodes(output string) []string {
	const maxCodes = 8
	var codes []string
	for word := range strings.FieldsFuncSeq(output, func(r rune) bool { return r != '_' && !words.IsSpacedLetter(r) }) {
		if len(codes) < maxCodes && isErrorCode(word) && !slices.Contains(codes, word) {
			codes = append(codes, word)
		}
	}
	return codes
}

// systemErrors are listed because nothing in their shape tells them from words such as EXISTS and SIGNED.
// ENOENT is left out, as an everyday error.
const systemErrors = " EACCES EADDRINUSE EADDRNOTAVAIL EAGAIN EAI_AGAIN EBADENGINE EBADF EBUSY ECONNABORTED " +
	"ECONNREFUSED ECONNRESET EDQUOT EEXIST EHOSTUNREACH EINTEGRITY EINVAL EISDIR ELOOP EMFILE ENAMETOOLONG " +
	"ENETUNREACH ENFILE ENOBUFS ENOMEM ENOSPC ENOTDIR ENOTEMPTY ENOTFOUND ENOTSUP EPERM EPIPE ERESOLVE EROFS " +
	"ETIMEDOUT ETXTBSY EXDEV SIGABRT SIGBUS SIGFPE SIGILL SIGKILL SIGPIPE SIGSEGV SIGTERM SIGTRAP "

// numberedNames are followed by digits, as an error's code is, but name an algorithm or a standard.
const numberedNames = " SHA AES RSA RS HS ES ISO RFC UINT INT X H "

func isErrorCode(word string) bool {
	const minLength, minDigits = 5, 3
	if len(word) < minLength || word != strings.ToUpper(word) {
		return false
	}
	prefix := strings.TrimRight(word, "0123456789")
	if len(word)-len(prefix) >= minDigits {
		return prefix != "" && words.CountDigits(prefix) == 0 && !strings.Contains(numberedNames, " "+prefix+" ")
	}
	return strings.HasPrefix(word, "ERR_") || strings.Contains(systemErrors, " "+word+" ")
}
