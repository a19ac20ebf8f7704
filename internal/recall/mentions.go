package recall

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/shell"
	"github.com/claude-memories/claude-memories/internal/words"
)

// A mention counts only if few notes make it. What many notes mention is the subject of none.

// byMentions picks the notes that name the moment's file, or quote its command or its error.
func (l Library) byMentions(seen observation) []Pick {
	const maxCommands = 12
	var picks []Pick
	if seen.File != "" {
		picks = l.namingFile(seen.File)
	}
	var tried []string
	for _, command := range seen.commands {
		quote := quotable(command)
		if quote != "" && len(tried) < maxCommands && !slices.Contains(tried, quote) {
			tried = append(tried, quote)
			picks = append(picks, l.quotingCommand(quote)...)
		}
	}
	if seen.Error != "" {
		picks = append(picks, l.quotingError(seen.Error)...)
	}
	return picks
}

func (l Library) namingFile(file string) []Pick {
	const (
		maxNotes = 2
		// A longer note that names a file once is a tour of the project, or a record of work.
		maxFocusedBytes = 1500
	)
	mentions := l.mentionsOf(file)
	isWholePath := len(mentions) > 0 && strings.Contains(file, "/")
	if len(mentions) == 0 {
		file = path.Base(file)
		mentions = l.mentionsOf(file)
	}
	if len(mentions) > maxNotes || !strings.ContainsAny(file, "./") {
		return nil
	}
	var picks []Pick
	for _, m := range mentions {
		isFocused := len(l.texts[m.note].Body) <= maxFocusedBytes
		switch {
		case isWholePath && m.count > 1, isWholePath && isFocused:
			picks = append(picks, l.pickMention(m, Likely, "names the file "+file))
		case len(mentions) == 1 && m.count > 1:
			picks = append(picks, l.pickMention(m, Possible, "names the file "+file))
		}
	}
	return picks
}

func (l Library) quotingCommand(quote string) []Pick {
	mentions := l.mentionsOf("`" + quote)
	if len(mentions) != 1 {
		return nil
	}
	return []Pick{l.pickMention(mentions[0], Likely, "quotes the command "+quote)}
}

// everydayPrograms are run in every conversation, so a note that quotes one is not about running it.
// Git and GitHub's commands that matter are actions, and have rules.
var everydayPrograms = strings.Fields(`
	ls cd cat head tail grep rg find sed awk echo printf wc sort uniq cut tr tee mkdir cp mv rm touch chmod pwd
	which test true false sleep diff jq xargs python python3 node bash sh zsh curl git gh export source set date
	file env time timeout sudo read ps kill lsof du df tree open stat exit`)

// quotable returns a command's program and subcommand, as a note would quote them: "make migrate", "npm run build".
// It returns nothing for a command that is not worth looking for.
func quotable(command shell.Command) string {
	isWrapper := len(command.Layers()) > 1
	if isWrapper || len(command.Program) < 2 || slices.Contains(everydayPrograms, command.Program) {
		return ""
	}
	quote := []string{command.Program}
	for _, operand := range command.Operands() {
		isFileOrValue := strings.ContainsAny(operand, "/.$=")
		if isFileOrValue {
			break
		}
		quote = append(quote, operand)
		if operand != "run" && operand != "compose" {
			break
		}
	}
	return strings.Join(quote, " ")
}

// A mention is where one note has a piece of text.
type mention struct {
	note  int
	count int
	// offset is that of the first time, in the note's text.
	offset int
}

// mentionsOf returns the notes that have a piece of text, and not just as part of a longer name.
func (l Library) mentionsOf(piece string) []mention {
	var mentions []mention
	for i, note := range l.notes {
		count, first := countWhole(note.Text, piece)
		if count > 0 {
			mentions = append(mentions, mention{note: i, count: count, offset: first})
		}
	}
	return mentions
}

func countWhole(text, piece string) (count, first int) {
	for from := 0; ; {
		offset := strings.Index(text[from:], piece)
		if offset < 0 {
			return count, first
		}
		start := from + offset
		from = start + len(piece)
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[from:])
		if continuesName(before) || continuesName(after) {
			continue
		}
		if count == 0 {
			first = start
		}
		count++
	}
}

func continuesName(r rune) bool {
	return words.IsSpacedLetter(r) || r == '_' || r == '-'
}

func (l Library) pickMention(m mention, strength Strength, reason string) Pick {
	return Pick{
		Note:     m.note,
		Strength: strength,
		Reason:   reason,
		Offset:   max(0, m.offset-l.notes[m.note].Frontmatter.End),
		signal:   mentionSignal,
		score:    float64(m.count),
	}
}
