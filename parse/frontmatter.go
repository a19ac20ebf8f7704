package parse

import (
	"bufio"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/adrg/frontmatter"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Frontmatter is the YAML block that opens a file, read as its author meant it.
// Each key is taken from the top level, else from under "metadata".
type Frontmatter struct {
	// End is the offset at which the body starts: 0 without frontmatter.
	End int

	Name, Description string
	// Type is free text, though usually user, feedback, project or reference.
	Type     string
	Modified string

	// The kernel's keys. Each is empty or nil unless the file declares it.
	ID       string
	Keywords []string
	Patterns []string
	Priority Priority
	Triggers *Triggers

	// Commands and Paths declare when the note applies: when the agent runs one of these
	// shell commands, or changes a file that one of these globs matches.
	Commands, Paths []string
	// Pause asks that the first such call be stopped, so that the agent reads the note before it acts.
	Pause bool

	// These cover the values as they are written.
	NameSpan, DescriptionSpan, IDSpan, PauseSpan Span
	// CommandSpans and PathSpans hold one span for each item of Commands and Paths.
	CommandSpans, PathSpans []Span

	Flaws []Flaw
}

// Priority says when the kernel loads a topic.
type Priority string

// The kernel's priorities.
const (
	Core   Priority = "core"   // always
	Domain Priority = "domain" // when a task matches
	Manual Priority = "manual" // only when asked for by name
)

// Triggers says in which phases of an agent's work a topic may be loaded.
type Triggers struct {
	Task bool `json:"task"`
	Plan bool `json:"plan"`
	Edit bool `json:"edit"`
}

// DefaultTriggers returns the triggers of a topic that declares none.
func DefaultTriggers() Triggers { return Triggers{Task: true, Plan: true} }

// Flaw is something in frontmatter that another reader would trip over.
type Flaw struct {
	Kind FlawKind
	// Key is empty for a flaw of the whole block.
	Key string
	// Span covers the key's value, or the block's first line.
	Span Span
	// Value is the text as its author meant it.
	Value string
}

// FlawKind is a way for frontmatter to be wrong.
type FlawKind uint8

// The kinds of flaw.
const (
	Unclosed         FlawKind = iota + 1 // no "---" ends the block
	NotKeysAndValues                     // nothing in the block can be read
	UnknownPriority
	CutAtHash      // YAML drops the text after an unquoted " #"
	NeedsQuotes    // strict YAML rejects the value as it is written
	NotStrict      // strict YAML rejects the block for another reason
	NotAList       // all or part of commands or paths is not a list of text
	NotTrueOrFalse // pause is neither true nor false
)

func (f *Frontmatter) has(kind FlawKind) bool {
	return slices.ContainsFunc(f.Flaws, func(flaw Flaw) bool { return flaw.Kind == kind })
}

const (
	delimiter = "---"
	// maxFrontmatterBytes bounds what the YAML library is given.
	maxFrontmatterBytes = 64 << 10
)

func readFrontmatter(text string) Frontmatter {
	opening := Span{Start: len(text) - len(strings.TrimLeft(text, " \t\n"))}
	if !strings.HasPrefix(text[opening.Start:], delimiter) {
		return Frontmatter{}
	}
	opening.End = markdown.LineEnd(text, opening.Start)
	if strings.TrimSpace(text[opening.Start:opening.End]) != delimiter || opening.End == len(text) {
		return Frontmatter{}
	}

	var read Frontmatter
	block, closed := findBlock(text, opening)
	fields, end := splitFields(text, block, closed)
	switch {
	case len(fields) == 0 && (!closed || end < block.End && looksLikePage(text[block.Start:block.End])): // a rule across the page
		return Frontmatter{}
	case closed && isPageWithColons(text[block.Start:block.End], fields):
		return Frontmatter{}
	case len(fields) == 0 && end < block.End:
		if fields = flowFields(text, block); fields == nil {
			return Frontmatter{Flaws: []Flaw{{Kind: NotKeysAndValues, Span: opening}}}
		}
		read.End = min(markdown.LineEnd(text, block.End)+1, len(text))
	case !closed || end < block.End:
		read.End = end
		readValues(text, Span{block.Start, end}, fields)
		read.Flaws = []Flaw{{Kind: Unclosed, Span: opening}}
	default:
		read.End = min(markdown.LineEnd(text, block.End)+1, len(text))
		read.Flaws = readValues(text, block, fields)
	}
	read.take(text, fields)
	return read
}

// isPageWithColons recognises paragraphs between two rules, in which "Lag: add partitions" is no key.
func isPageWithColons(text string, fields []field) bool {
	isKnown := func(f field) bool { return isKnownKey(strings.ToLower(f.key)) || f.key == "metadata" }
	return !slices.ContainsFunc(fields, isKnown) && looksLikePage(text) && strings.Contains(strings.TrimSpace(text), "\n\n")
}

func looksLikePage(text string) bool {
	return strings.Contains(text, "](") || strings.HasPrefix(text, "\n") || strings.HasPrefix(text, "# ")
}

var (
	errBlockFound = errors.New("the block was found, so the body need not be copied")
	lineReaders   = sync.Pool{New: func() any { return bufio.NewReader(nil) }}

	blockFormat = frontmatter.NewFormat(delimiter, delimiter, func(block []byte, length any) error {
		if length, ok := length.(*int); ok {
			*length = len(block)
		}
		return errBlockFound
	})
)

// findBlock returns the lines between the delimiters, or those that follow an opening that is never closed.
func findBlock(text string, opening Span) (block Span, closed bool) {
	head := textfile.Head(text[opening.Start:], maxFrontmatterBytes)
	lines, _ := lineReaders.Get().(*bufio.Reader)
	defer lineReaders.Put(lines)
	lines.Reset(strings.NewReader(head))
	length := 0
	_, err := frontmatter.Parse(lines, &length, blockFormat)
	lines.Reset(nil)
	start := opening.End + 1
	if !errors.Is(err, errBlockFound) {
		return Span{start, max(start, opening.Start+len(head))}, false
	}
	block = Span{start, start + length}
	// The library takes an indented "---" for the end, but there it is a line of a block of text.
	if strings.HasPrefix(text[block.End:], " ") && strings.ContainsAny(text[block.Start:block.End], "|>") {
		if rest := strings.Index(head[block.End-opening.Start:]+"\n", "\n"+delimiter+"\n"); rest >= 0 {
			block.End += rest + 1
		}
	}
	return block, true
}

func (f *Frontmatter) take(text string, fields []field) {
	keys := levelsOf(fields)
	get := keys.nonEmpty
	f.takeActionTriggers(text, keys)
	name, description, id := get("name"), get("description"), get("id")
	f.Name, f.Description, f.ID = name.text, description.text, id.text
	f.NameSpan, f.DescriptionSpan, f.IDSpan = name.value, description.value, id.value
	f.Type, f.Modified = get("type").text, get("modified").text
	f.Keywords, f.Patterns = get("keywords").list(), get("patterns").list()
	f.Triggers = triggersOf(get("triggers"))

	declared := get("priority")
	if priority := Priority(strings.ToLower(declared.text)); priority == Core || priority == Domain || priority == Manual {
		f.Priority = priority
	} else if !declared.isEmpty() {
		f.Flaws = append(f.Flaws, Flaw{UnknownPriority, declared.key, declared.value, declared.text})
	}
}

// triggersOf reads a mapping, whose missing keys keep their default, or a list of the phases that are on.
func triggersOf(declared field) *Triggers {
	if declared.isEmpty() {
		return nil
	}
	triggers, listed := DefaultTriggers(), declared.list()
	phases := map[string]*bool{"task": &triggers.Task, "plan": &triggers.Plan, "edit": &triggers.Edit}
	namesPhases := slices.ContainsFunc(listed, func(item string) bool { return phases[item] != nil })
	for phase, on := range phases {
		if child := findField(declared.children, phase); child != nil {
			*on = slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(child.text))
		} else if namesPhases {
			*on = slices.Contains(listed, phase)
		}
	}
	return &triggers
}
