package recall

import (
	"iter"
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

// isFocused reports whether a mention is more than passing. A long note that
// names something once is a tour of the project, or a record of work.
func (l Library) isFocused(m mention) bool {
	const maxFocusedBytes = 1500
	return m.count > 1 || len(l.notes[m.note].Body()) <= maxFocusedBytes
}

func (l Library) namingFile(file string) []Pick {
	const maxNotes = 2
	if !strings.ContainsAny(file, "./") { // a name such as "build" is also a word
		return nil
	}
	byPath, byName := l.mentionsOfFile(file)
	if len(byPath) == 0 && len(byName) == 1 && byName[0].count > 1 && hasTellingName(file) {
		return []Pick{l.pickMention(byName[0], Possible, "names the file "+path.Base(file))}
	}
	if len(byPath) > maxNotes {
		return nil
	}
	var picks []Pick
	for _, m := range byPath {
		if l.isFocused(m) {
			picks = append(picks, l.pickMention(m, Likely, "names the file "+file))
		}
	}
	return picks
}

// everydayNames are those that a language or a framework gives to a file in many folders.
var everydayNames = []string{"index", "page", "layout", "route", "main", "mod", "__init__", "types", "utils"}

// hasTellingName reports whether a file can be known by its name alone.
func hasTellingName(file string) bool {
	stem, _, hasExtension := strings.Cut(path.Base(file), ".")
	return hasExtension && !slices.Contains(everydayNames, stem)
}

// mentionsOfFile returns the notes that have a file's name with some of its folders, and those that have the name
// alone. Notes often leave out the first folders of a path. The same name in another folder is another file.
func (l Library) mentionsOfFile(file string) (byPath, byName []mention) {
	folder, name := path.Split(file)
	for i, note := range l.notes {
		withFolder, alone := mention{note: i}, mention{note: i}
		for offset := range wholeOccurrences(note.Text, name) {
			before := note.Text[:offset]
			switch {
			case !strings.HasSuffix(before, "/"):
				alone.add(offset)
			case endsWithFolder(before, folder):
				withFolder.add(offset)
			}
		}
		if withFolder.count > 0 {
			byPath = append(byPath, withFolder)
		}
		if alone.count > 0 {
			byName = append(byName, alone)
		}
	}
	return byPath, byName
}

// endsWithFolder reports whether a text ends with a folder such as "apps/api/src/", or with its last parts alone.
func endsWithFolder(text, folder string) bool {
	for tail := folder; tail != ""; _, tail, _ = strings.Cut(tail, "/") {
		before, found := strings.CutSuffix(text, tail)
		last, _ := utf8.DecodeLastRuneInString(before)
		if found && !continuesName(last) {
			return tail == folder || last != '/'
		}
	}
	return false
}

func (l Library) quotingCommand(quote string) []Pick {
	// Only a single word needs a backtick to show that it is a command. Others may follow a wrapper, or be fenced.
	piece := quote
	if !strings.ContainsAny(quote, " .") {
		piece = "`" + quote
	}
	mentions := l.mentionsOf(piece)
	if len(mentions) != 1 {
		return nil
	}
	if isRoutine(quote) && !l.isFocused(mentions[0]) {
		return nil
	}
	return []Pick{l.pickMention(mentions[0], Likely, "quotes the command "+quote)}
}

// routineWords end the commands that are run in every project of their kind. Notes often quote those in passing.
var routineWords = strings.Fields("install i ci sync build dev start check typecheck tsc make up down ps logs exec run")

func isRoutine(quote string) bool {
	return slices.Contains(routineWords, quote[strings.LastIndex(quote, " ")+1:])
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

func (m *mention) add(offset int) {
	if m.count == 0 {
		m.offset = offset
	}
	m.count++
}

// mentionsOf returns the notes that have a piece of text.
func (l Library) mentionsOf(piece string) []mention {
	var mentions []mention
	for i, note := range l.notes {
		found := mention{note: i}
		for offset := range wholeOccurrences(note.Text, piece) {
			found.add(offset)
		}
		if found.count > 0 {
			mentions = append(mentions, found)
		}
	}
	return mentions
}

// wholeOccurrences yields each offset at which a text has a piece, and not just as part of a longer name.
func wholeOccurrences(text, piece string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; piece != ""; {
			offset := strings.Index(text[from:], piece)
			if offset < 0 {
				return
			}
			start := from + offset
			from = start + len(piece)
			before, _ := utf8.DecodeLastRuneInString(text[:start])
			after, _ := utf8.DecodeRuneInString(text[from:])
			if !continuesName(before) && !continuesName(after) && !yield(start) {
				return
			}
		}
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
