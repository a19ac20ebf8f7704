package suggest

import (
	"encoding/json"

	"github.com/claude-memories/claude-memories/parse"
)

// Options adjust [FromSnapshot]. The zero value is the default.
type Options struct {
	// Store is what the items are compared with. Without one, every suggestion is a create.
	Store *parse.Store
	// MinConfidence is the least confidence that an item must have. The default is high.
	MinConfidence parse.Confidence
	// MinSourceTurns is how many distinct turns of the conversation must support an item. The default is 2.
	MinSourceTurns *int
	// IncludeTentative admits items that are not yet settled. Their file and entry say that they are tentative.
	IncludeTentative bool
	// IncludeSuperseded admits items that were dropped. Their file and entry say that they are superseded.
	IncludeSuperseded bool
}

// Advice is the changes that are proposed, and the reasons for proposing no others.
type Advice struct {
	Suggestions []Suggestion
	// Verdicts has one verdict for each item, in the snapshot's order. A note is one item.
	Verdicts []Verdict
}

// Action is what a suggestion does to its file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
)

// Suggestion is one proposed memory file.
type Suggestion struct {
	Action Action `json:"action"`
	// FileName is the file's name, without a folder.
	FileName    string      `json:"fileName"`
	MemoryType  string      `json:"memoryType"`
	Frontmatter Frontmatter `json:"frontmatter"`
	// FrontmatterText is the exact text before Content. It is set only where Frontmatter cannot
	// reproduce that text, because the file has other keys or another layout.
	FrontmatterText *string `json:"frontmatterText,omitempty"`
	// Content is the file's text after its frontmatter.
	Content string `json:"content"`
	// IndexLine is the file's entry, in the style of the store's MEMORY.md. It is empty if the store has no index.
	IndexLine string `json:"indexLine"`
	// Reason tells a person why the change is proposed.
	Reason     string           `json:"reason"`
	Confidence parse.Confidence `json:"confidence"`
	// Item is the snapshot's item with all its fields, or a note in the same form.
	Item json.RawMessage `json:"item"`

	// Path is the file's path in the project. It is empty without a store.
	Path string `json:"-"`
	// Edits change the file, and then its entry. There are none without a store,
	// if the agent generates the store, or if MEMORY.md is not UTF-8.
	Edits []parse.Edit `json:"-"`
}

// Frontmatter is the three keys that open a memory file.
type Frontmatter struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Type        string `json:"type"`
}

// Verdict is what became of one item.
type Verdict struct {
	ID   string
	Kind parse.ItemKind
	// Summary is the item's text, with any secret masked.
	Summary string
	// Action is empty if the item was held back.
	Action Action
	// Holds lists the rules that held the item back.
	Holds []Hold
	// Detail is the suggestion's reason, or says where the store already has the item.
	Detail string
}

// FromSnapshot decides which items of a snapshot belong in memory, and what change each of them needs.
func FromSnapshot(snapshot *parse.Snapshot, options Options) Advice {
	adviser := newAdviser(historyOf(snapshot), options)
	verdicts := make([]Verdict, len(snapshot.Items))
	suggestions := make([]*Suggestion, len(snapshot.Items))
	// Superseded items go last. If a successor has rewritten the old note, nothing is left to say about them.
	for _, superseded := range []bool{false, true} {
		for i, item := range snapshot.Items {
			if (item.Status == parse.Superseded) == superseded {
				suggestions[i], verdicts[i] = adviser.considerItem(item)
			}
		}
	}

	advice := Advice{Suggestions: []Suggestion{}, Verdicts: verdicts}
	for _, suggestion := range suggestions {
		if suggestion != nil {
			advice.Suggestions = append(advice.Suggestions, *suggestion)
		}
	}
	return advice
}
