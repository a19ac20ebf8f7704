package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// What `parse` shows of a store.
type (
	outline struct {
		Path       string          `json:"path"`
		Sections   []sectionView   `json:"sections"`
		References []referenceView `json:"references"`
		Topics     []topicView     `json:"topics"`
		Orphans    []string        `json:"orphans"`
		Missing    []string        `json:"missing"`
		Unreadable []string        `json:"unreadable"`
	}
	sectionView struct {
		Heading string `json:"heading"`
		Level   int    `json:"level"`
		Line    int    `json:"line"`
	}
	referenceView struct {
		Form        parse.Form            `json:"form"`
		Status      parse.ReferenceStatus `json:"status"`
		Target      string                `json:"target"`
		Path        string                `json:"path"`
		Name        string                `json:"name"`
		Description string                `json:"description"`
		IsEntry     bool                  `json:"isEntry"`
		Line        int                   `json:"line"`
		Column      int                   `json:"column"`
	}
	topicView struct {
		Path        string `json:"path"`
		Name        string `json:"name"`
		Description string `json:"description"`
		Type        string `json:"type"`
		Reachable   bool   `json:"reachable"`
		Tokens      int    `json:"tokens"`
	}
)

func outlineOf(source Source) outline {
	store, memory := source.Store, source.Store.Memory
	o := outline{source.path(memory.Path), []sectionView{}, []referenceView{}, []topicView{}, []string{}, []string{}, []string{}}
	for _, heading := range memory.Headings {
		o.Sections = append(o.Sections, sectionView{markdown.Plain(memory.At(heading.Span)), heading.Level, memory.Position(heading.Span.Start).Line})
	}
	for _, r := range memory.References {
		at := memory.Position(r.Span.Start)
		view := referenceView{r.Form, r.Status, memory.At(r.Target), "", r.Name, r.Description, r.IsEntry, at.Line, at.Column}
		if r.Path != "" {
			view.Path = source.path(r.Path)
		}
		if r.Status == parse.Missing && r.Path != "" {
			o.Missing = append(o.Missing, view.Path)
		}
		o.References = append(o.References, view)
	}
	slices.Sort(o.Missing)
	o.Missing = slices.Compact(o.Missing)
	for _, t := range store.Topics {
		o.Topics = append(o.Topics, topicView{source.path(t.Path), t.Name, t.Description, t.Type, t.Reachable, textfile.Tokens(t.Text)})
		if !t.Reachable {
			o.Orphans = append(o.Orphans, source.path(t.Path))
		}
	}
	for _, file := range store.Unreadable {
		o.Unreadable = append(o.Unreadable, source.path(file.Path))
	}
	return o
}

// StoreJSON returns the sections and references of MEMORY.md, and the store's topics, orphans and missing files.
func StoreJSON(source Source) string {
	return JSON(outlineOf(source))
}

// Store shows the references of MEMORY.md under their headings, and then the topics that it does not name.
func (t Terminal) Store(source Source) string {
	o, p := outlineOf(source), t.page()
	p.line(p.paint(terminal.Bold, o.Path), plain(fmt.Sprintf(": %s, %s, %s",
		english.Count(len(o.Sections), "section"), english.Count(len(o.References), "reference"), english.Count(len(o.Topics), "topic"))))

	names, direct := map[string]string{}, map[string]bool{}
	for _, topic := range o.Topics {
		names[topic.Path] = topic.Name
	}
	column := widest(o.References, func(r referenceView) string { return r.Target })
	digits := len(strconv.Itoa(textfile.Lines(source.Store.Memory.Text)))
	sections := o.Sections
	headingsUpTo := func(line int) {
		for ; len(sections) > 0 && sections[0].Line <= line; sections = sections[1:] {
			p.line(p.paint(terminal.Dim, fmt.Sprintf("%*d  ", digits, sections[0].Line)),
				p.paint(terminal.Bold, strings.Repeat("#", sections[0].Level)+" "+sections[0].Heading))
		}
	}
	p.line()
	for _, r := range o.References {
		headingsUpTo(r.Line)
		direct[r.Path] = true
		about := plain(cmp.Or(r.Name, names[r.Path]))
		if r.Status != parse.Found {
			about = p.paint(terminal.Red, "("+string(r.Status)+")")
		}
		p.line(p.paint(terminal.Dim, fmt.Sprintf("%*d    %-9s", digits, r.Line, r.Form)), plain(terminal.Pad(r.Target, column)+"  "), about)
	}
	headingsUpTo(textfile.Lines(source.Store.Memory.Text))

	var indirect []string
	for _, topic := range o.Topics {
		if topic.Reachable && !direct[topic.Path] {
			indirect = append(indirect, topic.Path)
		}
	}
	p.list("Reached through other topics", indirect)
	p.list("Orphans", o.Orphans)
	p.list("Missing", o.Missing)
	p.list("Unreadable", o.Unreadable)
	return p.String()
}

func (p *page) list(title string, paths []string) {
	if len(paths) == 0 {
		return
	}
	p.gap()
	p.line(p.paint(terminal.Bold, title))
	for _, path := range paths {
		p.line(plain("  " + path))
	}
}
