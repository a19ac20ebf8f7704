package suggest

import (
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// labels open the statement of each kind of item that can become memory.
var labels = map[parse.ItemKind]string{
	parse.Decision: "Decision", parse.Goal: "Goal", parse.Constraint: "Constraint", parse.Task: "Task", parse.Fact: "Fact",
}

// The labels of the lines that follow a statement.
const (
	rationaleLabel  = "Rationale: "
	statusLabel     = "Status: "
	sourceLabel     = "Source: "
	confidenceLabel = "Confidence: "
	// earlierLabel keeps a rationale that was given for a wording since replaced.
	earlierLabel = "Earlier rationale: "
)

const longestDescription = 200

// A note is an item as memory would hold it. Its text is plain, and on one line.
type note struct {
	item parse.Item
	// summary is the item's wording, and claim the same without its "because" clause.
	summary, claim string
	rationale      string
}

func newNote(item parse.Item, summary string) note {
	n := note{item: item, summary: oneLine(summary)}
	if n.summary == "" {
		n.summary = strconv.Quote(summary) // it was all control characters
	}
	n.claim = n.summary
	// The clause leaves the statement only if the description keeps the sentence whole.
	if claim, reason := cutBecause(n.summary); reason != "" {
		if n.rationale = capitalise(reason); textfile.Units(n.summary) <= longestDescription {
			n.claim = claim
		}
	}
	return n
}

// oneLine also drops control characters, which would make a file binary or reach a terminal.
func oneLine(text string) string {
	return textfile.OneLine(strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, text))
}

func cutBecause(summary string) (claim, reason string) {
	claim, reason, _ = strings.Cut(summary, " because ")
	claim = strings.TrimRight(claim, " ,;—–-")
	lastWord := strings.ToLower(claim[strings.LastIndexByte(claim, ' ')+1:])
	if claim == "" || !isBalanced(claim) || lastWord == "not" || lastWord == "only" || lastWord == "just" {
		return summary, ""
	}
	if strings.HasPrefix(reason, "of ") {
		reason = "because " + reason
	}
	return claim, reason
}

func (n note) memoryType() string {
	if n.item.Kind == parse.Fact {
		return "reference"
	}
	return "project"
}

// caveats are what must be said first of an item that does not simply hold.
var caveats = map[parse.ItemStatus]string{parse.Superseded: "Superseded: ", parse.Tentative: "Tentative: "}

func (n note) caveat() string { return caveats[n.item.Status] }

func (n note) frontmatter() Frontmatter {
	return Frontmatter{nameFor(n.claim), n.caveat() + textfile.Shorten(n.summary, longestDescription), n.memoryType()}
}

func (n note) entry(path string) memfile.Entry {
	frontmatter := n.frontmatter()
	return memfile.Entry{Name: frontmatter.Name, Description: frontmatter.Description, Path: path, Type: frontmatter.Type}
}

func (n note) content() string {
	lines := []string{labels[n.item.Kind] + ": " + markdown.Escape(n.claim)}
	if n.rationale != "" {
		lines = append(lines, rationaleLabel+markdown.Escape(n.rationale))
	}
	if n.item.Status != parse.Active {
		lines = append(lines, statusLabel+string(n.item.Status))
	}
	if turns := n.item.Turns(); len(turns) == 1 {
		lines = append(lines, sourceLabel+"turn "+markdown.Escape(oneLine(turns[0])))
	} else if len(turns) > 1 {
		lines = append(lines, sourceLabel+"turns "+markdown.Escape(oneLine(strings.Join(turns, ", "))))
	}
	return strings.Join(append(lines, confidenceLabel+string(n.item.Confidence)), "\n") + "\n"
}

func (n note) file() string {
	frontmatter := n.frontmatter()
	return memfile.Frontmatter(frontmatter.Name, frontmatter.Description, frontmatter.Type) + n.content()
}
