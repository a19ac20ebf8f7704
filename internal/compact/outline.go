package compact

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// An outline is MEMORY.md as sections of blocks.
type outline struct {
	store    *parse.Store
	text     string
	blocks   []block
	sections []section
	// definitions maps the label of each link definition to its block.
	definitions map[string]int
}

type block struct {
	markdown.Block
	tie tie
	// subject is what the block is about, if it says so in a name or in bold.
	subject string
	isEntry bool
	// words returns its telling words, which every trial layout asks for again.
	words func() []string
	// isGlued is true for a block that makes no sense without the one before it.
	isGlued bool
	// head is the index of a row's table head, and -1 for any other block.
	head int
}

// A tie is how firmly a block belongs in MEMORY.md.
type tie uint8

const (
	passage tie = iota
	ordinaryEntry
	standing // about the user, feedback, or an instruction for every task
	deadLink // moving it would turn an error into a warning
	pinned   // it would mean something else anywhere else
	follows  // a table's head or a link's definition, which goes wherever it is needed
)

type section struct {
	// heading is empty, and level 0, for what comes before the first heading.
	heading markdown.Span
	level   int
	title   string
	// parent is the index of the section that holds this one, or 0.
	parent int
	// first and end bound its blocks.
	first, end int
}

func outlineOf(store *parse.Store) *outline {
	file := store.Memory
	o := &outline{store: store, text: file.Text, sections: []section{{}}, definitions: map[string]int{}}
	references := file.References
	for _, found := range markdown.Blocks(file.Text, file.Frontmatter.End) {
		count := 0
		for count < len(references) && references[count].Span.Start < found.End {
			count++
		}
		held := references[:count]
		references = references[count:]
		if found.Kind == markdown.Title {
			title, _, _ := strings.Cut(strings.TrimLeft(found.In(o.text), "# "), "\n")
			title = markdown.Plain(strings.TrimRight(title, "# "))
			parent := len(o.sections) - 1
			for o.sections[parent].level >= found.Level {
				parent = o.sections[parent].parent
			}
			o.sections = append(o.sections, section{found.Span, found.Level, title, parent, len(o.blocks), len(o.blocks)})
			continue
		}
		if found.Kind == markdown.Definition {
			label, _, _ := strings.Cut(strings.TrimLeft(found.In(o.text), " ["), "]")
			o.definitions[strings.ToLower(label)] = len(o.blocks)
		}
		o.blocks = append(o.blocks, o.classify(found, held))
		o.sections[len(o.sections)-1].end++
	}
	o.tieStandingSections()
	for _, s := range o.sections {
		o.glue(o.blocks[s.first:s.end])
	}
	return o
}

func (o *outline) classify(found markdown.Block, references []parse.Reference) block {
	text := found.In(o.text)
	content := text[markdown.ContentStart(text):]
	b := block{Block: found, head: -1, words: sync.OnceValue(func() []string { return subjectWords(text) })}
	if previous := len(o.blocks) - 1; found.Kind == markdown.Row && previous >= 0 {
		if b.head = o.blocks[previous].head; o.blocks[previous].Kind == markdown.Head {
			b.head = previous
		}
	}
	if bold, ok := strings.CutPrefix(content, "**"); ok {
		b.subject, _, _ = strings.Cut(bold, "**")
		b.subject = strings.TrimRight(markdown.Plain(b.subject), ":.")
	}
	if isInstruction(content) {
		b.tie = standing
	}
	b.tie = max(b.tie, o.tieOfOtherLinks(text))
	for _, reference := range references {
		topic := o.store.Topic(reference.Path)
		switch {
		case reference.Status == parse.Missing && reference.Form != parse.Wikilink:
			b.tie = max(b.tie, deadLink)
		case topic == nil:
		case o.store.Folder != "" && !o.store.InFolder(topic.Path), o.store.Folder == "" && isProjectDocument(topic.Path):
			b.tie = pinned // only MEMORY.md can make it a topic
		case reference.IsEntry:
			if b.tie = max(b.tie, ordinaryEntry); topic.Type == "user" || topic.Type == "feedback" {
				b.tie = max(b.tie, standing)
			}
			if !b.isEntry {
				b.subject, b.isEntry = topic.Name, true
			}
		}
	}
	if found.Kind == markdown.Head && b.tie != pinned || found.Kind == markdown.Definition {
		b.tie = follows
	}
	return b
}

// tieOfOtherLinks keeps a link to a heading of MEMORY.md, and one to an image or a source file that would not resolve from the new folder.
func (o *outline) tieOfOtherLinks(text string) tie {
	found := passage
	for _, after := range strings.Split(text, "](")[1:] {
		target, _, _ := strings.Cut(after, ")")
		switch {
		case strings.HasPrefix(target, "#"):
			found = max(found, deadLink)
		case !strings.Contains(target, ":") && !strings.Contains(target, ".md") && memfile.Folder(o.store) != path.Dir(o.store.Memory.Path):
			found = pinned
		}
	}
	return found
}

// glue keeps in one piece the steps of a procedure, a lead-in with what it introduces, and an HTML container.
func (o *outline) glue(blocks []block) {
	open, first := 0, 0
	for i := range blocks {
		if i > 0 && blocks[i].tie != follows && blocks[i-1].tie != follows {
			last, text := blocks[i-1], blocks[i].In(o.text)
			isStep := blocks[i].Kind == markdown.Item && last.Kind == markdown.Item && !blocks[i].isEntry && (text[0] >= '0' && text[0] <= '9' || last.isGlued && !last.isEntry)
			blocks[i].isGlued = open > 0 || isStep || strings.HasSuffix(strings.TrimRight(last.In(o.text), "* \n"), ":")
		}
		open = max(0, open+strings.Count(blocks[i].In(o.text), "<details")-strings.Count(blocks[i].In(o.text), "</details>"))
		if !blocks[i].isGlued {
			first = i
		}
		blocks[first].tie = max(blocks[first].tie, blocks[i].tie)
	}
	for i := range blocks {
		if blocks[i].isGlued {
			blocks[i].tie = blocks[i-1].tie
		}
	}
}

func isProjectDocument(path string) bool {
	return strings.HasSuffix(strings.ToLower(path), "readme.md") || strings.HasSuffix(path, "CLAUDE.md")
}

// isInstruction reports whether a block opens with an order.
func isInstruction(content string) bool {
	opening := strings.ToLower(strings.TrimLeft(content[:min(len(content), 40)], "*_ ⚠️❗"))
	return slices.ContainsFunc([]string{
		"always ", "never ", "do not ", "don't ", "important", "critical:", "must ", "you must ",
		"必须", "禁止", "不要", "必ず", "絶対", "반드시", "절대", "всегда ", "никогда ", "sempre ", "nunca ",
	}, func(order string) bool { return strings.HasPrefix(opening, order) })
}

// tieStandingSections keeps the preamble, and what a heading calls rules or preferences.
func (o *outline) tieStandingSections() {
	standingWords := []string{
		"user", "feedback", "preference", "rule", "principle", "instruction", "convention", "guideline", "workflow",
		"always", "never", "important", "critical", "правила", "regra", "preferência",
	}
	standingSections := make([]bool, len(o.sections))
	for i, s := range o.sections {
		isStanding := standingSections[s.parent] && o.sections[s.parent].level > 1 || slices.ContainsFunc(foldedWords(s.title), func(word string) bool {
			return slices.Contains(standingWords, strings.TrimSuffix(word, "s"))
		}) || slices.ContainsFunc([]string{"规则", "偏好", "用户", "反馈", "ルール", "ユーザー", "규칙", "사용자"}, func(word string) bool {
			return strings.Contains(s.title, word)
		})
		standingSections[i] = isStanding
		isPreamble := s.level <= 1 && i <= 1
		for b := s.first; b < s.end; b++ {
			isPreamble = isPreamble && o.blocks[b].Kind == markdown.Passage && !o.blocks[b].isEntry && b-s.first < 5
			if isStanding || isPreamble {
				o.blocks[b].tie = max(o.blocks[b].tie, standing)
			}
		}
	}
}

// subjectSizes gives each section the size of the run of neighbours whose headings share its subject.
func (o *outline) subjectSizes() []int {
	sizes := make([]int, len(o.sections))
	for first := 0; first < len(o.sections); {
		end, shared := first+1, titleWords(o.sections[first].title)
		for ; end < len(o.sections); end++ {
			if shared = sharedWords(shared, o.sections[end].title); len(shared) == 0 && o.sections[end].level <= max(o.sections[first].level, 2) {
				break
			}
		}
		size := 0
		for _, b := range o.blocks[o.sections[first].first:o.sections[end-1].end] {
			size += b.End - b.Start
		}
		for ; first < end; first++ {
			sizes[first] = size
		}
	}
	return sizes
}

// titleWords returns the words of a heading that can name a subject, as they are written.
func titleWords(title string) []string {
	var telling []string
	for _, word := range words.Split(title) {
		if folded := words.Fold(word); !words.English.IsStop(folded) && words.CurrencyOf(folded) != words.Common && word[0] > '9' {
			telling = append(telling, word)
		}
	}
	return telling
}

func subjectWords(text string) []string {
	const shortest, longest = 3, 24
	return slices.DeleteFunc(titleWords(words.Fold(markdown.Plain(text))), func(word string) bool {
		return len(word) < shortest || len(word) > longest || words.CurrencyOf(word) != words.Rare
	})
}

func sharedWords(shared []string, title string) []string {
	others := titleWords(title)
	return slices.DeleteFunc(slices.Clone(shared), func(word string) bool {
		return !slices.ContainsFunc(others, func(other string) bool { return strings.EqualFold(word, other) })
	})
}

func foldedWords(text string) []string {
	var folded []string
	for _, word := range words.Split(text) {
		folded = append(folded, words.Fold(word))
	}
	return folded
}
