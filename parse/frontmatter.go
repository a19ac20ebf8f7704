package parse

import (
	"slices"
	"strings"
)

// Frontmatter is the YAML block that opens a file, read as its author meant it even where
// it is not valid YAML. Each key is taken from the top level, or else from under "metadata".
type Frontmatter struct {
	// End is the offset at which the body starts. It is 0 for a file without frontmatter.
	End int

	Name, Description string
	// Type is free text, though usually user, feedback, project or reference.
	Type     string
	Modified string
	// Pinned is true if "metadata" has "pinned: true". Some versions of Claude Code always load such a note.
	Pinned bool

	// These are the keys of the ai-loadout kernel, the router that reads index.json.
	// Each is empty or nil unless the file declares it.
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

func (f *Frontmatter) hasFlaw(kind FlawKind) bool {
	return slices.ContainsFunc(f.Flaws, func(flaw Flaw) bool { return flaw.Kind == kind })
}

// readFrontmatter works in three steps. It finds the block (block.go), cuts it into
// fields by indentation (split.go), and then reads each field's value (values.go and yaml.go).
func readFrontmatter(text string) Frontmatter {
	block, exists := findBlock(text)
	if !exists {
		return Frontmatter{}
	}
	fields, fieldsEnd := splitFields(text, block.content, block.isClosed)
	hasProse := fieldsEnd < block.content.End
	if block.isPartOfPage(text, fields, hasProse) {
		return Frontmatter{}
	}

	frontmatter := Frontmatter{End: block.end}
	switch {
	case len(fields) == 0 && hasProse:
		fields = fieldsInBraces(text, block.content)
		if fields == nil {
			return Frontmatter{Flaws: []Flaw{{Kind: NotKeysAndValues, Span: block.opening}}}
		}
	case !block.isClosed || hasProse:
		// The author forgot the closing line, so the body starts where the keys stop.
		// Until that is mended, other flaws would only distract.
		readValues(text, Span{Start: block.content.Start, End: fieldsEnd}, fields)
		frontmatter = Frontmatter{End: fieldsEnd, Flaws: []Flaw{{Kind: Unclosed, Span: block.opening}}}
	default:
		frontmatter.Flaws = readValues(text, block.content, fields)
	}
	frontmatter.take(text, levelsOf(fields))
	return frontmatter
}

// take copies the values of the known keys into the frontmatter.
func (f *Frontmatter) take(text string, keys keyLevels) {
	name, description, id := keys.nonEmpty("name"), keys.nonEmpty("description"), keys.nonEmpty("id")
	f.Name, f.NameSpan = name.text, name.value
	f.Description, f.DescriptionSpan = description.text, description.value
	f.ID, f.IDSpan = id.text, id.value
	f.Type = keys.nonEmpty("type").text
	f.Modified = keys.nonEmpty("modified").text
	f.Keywords = keys.nonEmpty("keywords").list()
	f.Patterns = keys.nonEmpty("patterns").list()
	f.Triggers = readPhases(keys.nonEmpty("triggers"))
	f.Pinned = isYes(keys.metadataOnly().nonEmpty("pinned").text)
	f.takePriority(keys.nonEmpty("priority"))
	f.takeActionTriggers(text, keys)
}

func (f *Frontmatter) takePriority(declared field) {
	priority := Priority(strings.ToLower(declared.text))
	if slices.Contains([]Priority{Core, Domain, Manual}, priority) {
		f.Priority = priority
	} else if !declared.isEmpty() {
		flaw := Flaw{Kind: UnknownPriority, Key: declared.key, Span: declared.value, Value: declared.text}
		f.Flaws = append(f.Flaws, flaw)
	}
}

// readPhases reads the kernel's "triggers". That is either a mapping, in which a
// missing phase keeps its default, or a list of the phases that are on.
func readPhases(declared field) *Triggers {
	if declared.isEmpty() {
		return nil
	}
	triggers, listed := DefaultTriggers(), declared.list()
	phases := map[string]*bool{"task": &triggers.Task, "plan": &triggers.Plan, "edit": &triggers.Edit}
	listsPhases := slices.ContainsFunc(listed, func(item string) bool { return phases[item] != nil })
	for phase, isOn := range phases {
		if child := findField(declared.children, phase); child != nil {
			*isOn = isYes(child.text)
		} else if listsPhases {
			*isOn = slices.Contains(listed, phase)
		}
	}
	return &triggers
}
