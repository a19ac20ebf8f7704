package plainyaml

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// ListKind says what a list holds, which decides where a comma separates two items.
type ListKind uint8

// The kinds of list.
const (
	Globs ListKind = iota
	Commands
)

// Item is one item of a list.
type Item struct {
	// Text is the item without its quotes.
	Text string
	// Start and End are the item's offsets in the value that was read.
	Start, End int
}

// ReadList reads a list of globs or shell commands as its author meant it, whether or not YAML would.
// The value may be a block of "- " lines, "[a, b]", "a, b", or a block of text with an item on each line.
// A comma inside quotes, braces or brackets does not separate items.
//
// If all or part of the value is something else, such as a mapping, ReadList returns false
// with the items that it could read.
func ReadList(value string, kind ListKind) (items []Item, ok bool) {
	reader := listReader{text: blankComments(value), kind: kind}
	start, end := reader.trim(0, len(value))
	written := reader.text[start:end]
	header, _, _ := strings.Cut(written, "\n")
	switch {
	case IsNull(written):
	case startsItem(written):
		reader.readBlock(start, end)
	case strings.IndexAny(header, "|>") == 0 && strings.Trim(header, "|>+- ") == "":
		reader.readLines(start+len(header), end)
	case isMapping(written), isUnclosedList(written):
		reader.failed = true
	case isBracketed(written):
		reader.split(start+1, end-1, true)
	case isQuoted(written):
		reader.splitQuoted(start, end)
	default:
		reader.split(start, end, false)
	}
	return reader.items, !reader.failed
}

// A listReader collects the items of one value. Its methods take offsets in text.
type listReader struct {
	text   string
	kind   ListKind
	items  []Item
	failed bool
}

// readBlock reads items that start with "- ". An item may wrap onto further lines.
func (r *listReader) readBlock(start, end int) {
	itemStart, offset := start, start
	for line := range strings.Lines(r.text[start:end]) {
		content := strings.TrimLeft(line, " \t")
		if startsItem(content) {
			r.add(itemStart, offset)
			itemStart = offset + len(line) - len(content) + len("-")
		}
		offset += len(line)
	}
	r.add(itemStart, end)
}

// readLines reads each line as one item.
func (r *listReader) readLines(start, end int) {
	for line := range strings.Lines(r.text[start:end]) {
		r.add(start, start+len(line))
		start += len(line)
	}
}

// split reads items that commas separate.
func (r *listReader) split(start, end int, inBrackets bool) {
	text := r.text[:end]
	itemStart, depth := start, 0
	for i := start; i < end; i++ {
		switch text[i] {
		case '"', '\'':
			i = endOfQuote(text, i)
		case '{', '[':
			depth++
		case '}', ']':
			depth = max(0, depth-1)
		case ',':
			if depth == 0 && r.separates(text[itemStart:i], text[i+1:], inBrackets) {
				r.add(itemStart, i)
				itemStart = i + 1
			}
		}
	}
	r.add(itemStart, end)
}

// separates reports whether the comma between two texts ends an item. In the commands
// "cut -d, -f1" and "kubectl get pods,services" it does not.
func (r *listReader) separates(before, after string, inBrackets bool) bool {
	if r.kind != Commands {
		return true
	}
	next := strings.TrimLeft(after, " \t\n")
	if strings.HasPrefix(next, "-") {
		return false
	}
	hasSpaceAfter := len(next) < len(after)
	isOneWord := !strings.Contains(strings.TrimSpace(before), " ")
	return inBrackets || hasSpaceAfter || isOneWord
}

// splitQuoted reads one quoted string, such as "a, b". Each item gets the place of the whole string.
func (r *listReader) splitQuoted(start, end int) {
	inner := listReader{text: unquoteScalar(r.text[start:end]), kind: r.kind}
	inner.split(0, len(inner.text), false)
	for _, item := range inner.items {
		r.items = append(r.items, Item{Text: item.Text, Start: start, End: end})
	}
	r.failed = inner.failed
}

// add records one item, unless it is blank.
func (r *listReader) add(start, end int) {
	start, end = r.trim(start, end)
	text := r.text[start:end]
	switch {
	case isQuoted(text):
		text = strings.TrimSpace(unquoteScalar(text))
	case isMapping(text), isBracketed(text), startsItem(text):
		r.failed = true
		return
	case strings.Contains(text, "\n"):
		text = strings.Join(strings.Fields(text), " ")
	}
	if text != "" {
		r.items = append(r.items, Item{Text: text, Start: start, End: end})
	}
}

// trim moves two offsets past the white space between them and the text.
func (r *listReader) trim(start, end int) (int, int) {
	start = end - len(strings.TrimLeft(r.text[start:end], " \t\n"))
	end = start + len(strings.TrimRight(r.text[start:end], " \t\n"))
	return start, end
}

// blankComments overwrites each comment with spaces, so that offsets stay the same.
func blankComments(value string) string {
	if !strings.Contains(value, "#") {
		return value
	}
	blanked := []byte(value)
	for i := 0; i < len(value); i++ {
		startsWord := i == 0 || unicode.IsSpace(rune(value[i-1]))
		if value[i] == '"' || value[i] == '\'' {
			i = endOfQuote(value, i)
		} else if value[i] == '#' && startsWord {
			for ; i < len(value) && value[i] != '\n'; i++ {
				blanked[i] = ' '
			}
		}
	}
	return string(blanked)
}

// endOfQuote returns the offset of the quote that closes the one at start. It returns start
// for an apostrophe inside a word, and for a quote that its line does not close.
func endOfQuote(text string, start int) int {
	if start > 0 && unicode.IsLetter(rune(text[start-1])) {
		return start
	}
	quote := text[start]
	for i := start + 1; i < len(text) && text[i] != '\n'; i++ {
		isEscape := quote == '"' && text[i] == '\\'
		isDoubled := quote == '\'' && strings.HasPrefix(text[i:], "''")
		if isEscape || isDoubled {
			i++
		} else if text[i] == quote {
			return i
		}
	}
	return start
}

// unquoteScalar removes quotes as YAML does. If YAML rejects an escape, as in "src\main", the text stays as it is.
func unquoteScalar(quoted string) string {
	inner := quoted[1 : len(quoted)-1]
	if !strings.ContainsAny(inner, `\'`) {
		return inner
	}
	var text string
	if yaml.Unmarshal([]byte(quoted), &text) != nil {
		return inner
	}
	return text
}

func startsItem(text string) bool {
	return text == "-" || strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "-\n")
}

func isQuoted(text string) bool {
	return len(text) > 1 && strings.IndexAny(text, `"'`) == 0 && endOfQuote(text, 0) == len(text)-1
}

// isBracketed reports whether the bracket that opens text is closed by its last character.
// That is not so in the glob "[Mm]ain.[ch]".
func isBracketed(text string) bool {
	return strings.HasPrefix(text, "[") && closingBracket(text) == len(text)-1
}

func isUnclosedList(text string) bool {
	return strings.HasPrefix(text, "[") && closingBracket(text) < 0
}

// closingBracket returns the offset of the bracket that closes the first one, or -1.
func closingBracket(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"', '\'':
			i = endOfQuote(text, i)
		case '[':
			depth++
		case ']':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// isMapping reports whether text starts with one word and a colon, as "run: make" and "{run: make}" do.
func isMapping(text string) bool {
	key, rest, hasColon := strings.Cut(strings.TrimLeft(text, "{ "), ":")
	endsKey := rest == "" || unicode.IsSpace(rune(rest[0]))
	return hasColon && endsKey && !strings.ContainsAny(key, " ,")
}
