package render

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// These types are the JSON that the parse command prints. Its text output is drawn from them too.
type (
	outline struct {
		Path       string          `json:"path"`
		Sections   []sectionView   `json:"sections"`
		References []referenceView `json:"references"`
		Topics     []topicView     `json:"topics"`
		Orphans    []string        `json:"orphans"`
		Missing    []string        `json:"missing"`
		Unreadable []string        `json:"unreadable"`
		Agent      string          `json:"agent"`
		NoIndex    bool            `json:"noIndex"`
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
		Path         string `json:"path"`
		Name         string `json:"name"`
		Description  string `json:"description"`
		Type         string `json:"type"`
		Reachable    bool   `json:"reachable"`
		Tokens       int    `json:"tokens"`
		FoundByAgent bool   `json:"needsNoEntry"`
		AlwaysLoaded bool   `json:"alwaysLoaded"`
	}
)

// StoreJSON returns the sections and references of MEMORY.md, and the store's topics, orphans and missing files.
func StoreJSON(source Source) string {
	return JSON(outlineOf(source))
}

func outlineOf(source Source) outline {
	store := source.Store
	// The lists start empty and not nil, so that JSON has [] and never null.
	view := outline{
		Path:       source.path(store.Memory.Path),
		Sections:   sectionViews(store.Memory),
		References: referenceViews(source),
		Topics:     []topicView{},
		Orphans:    []string{},
		Missing:    []string{},
		Unreadable: []string{},
		Agent:      store.Layout.AgentName,
		NoIndex:    store.NoIndex,
	}
	if store.NoIndex {
		view.Path = source.path(path.Dir(store.Memory.Path))
	}
	for _, reference := range view.References {
		if reference.Status == parse.Missing && reference.Path != "" {
			view.Missing = append(view.Missing, reference.Path)
		}
	}
	slices.Sort(view.Missing)
	view.Missing = slices.Compact(view.Missing)
	for _, topic := range store.Topics {
		view.Topics = append(view.Topics, topicView{
			Path:         source.path(topic.Path),
			Name:         topic.Name,
			Description:  topic.Description,
			Type:         topic.Type,
			Reachable:    topic.Reachable,
			Tokens:       textfile.Tokens(topic.Text),
			FoundByAgent: topic.FoundByAgent,
			AlwaysLoaded: topic.AlwaysLoaded,
		})
		if !topic.Reachable {
			view.Orphans = append(view.Orphans, source.path(topic.Path))
		}
	}
	for _, file := range store.Unreadable {
		view.Unreadable = append(view.Unreadable, source.path(file.Path))
	}
	return view
}

func sectionViews(file *parse.File) []sectionView {
	views := make([]sectionView, len(file.Headings))
	for i, heading := range file.Headings {
		views[i] = sectionView{
			Heading: markdown.Plain(file.At(heading.Span)),
			Level:   heading.Level,
			Line:    file.Position(heading.Span.Start).Line,
		}
	}
	return views
}

func referenceViews(source Source) []referenceView {
	file := source.Store.Memory
	views := make([]referenceView, len(file.References))
	for i, reference := range file.References {
		position := file.Position(reference.Span.Start)
		views[i] = referenceView{
			Form:        reference.Form,
			Status:      reference.Status,
			Target:      file.At(reference.Target),
			Name:        reference.Name,
			Description: reference.Description,
			IsEntry:     reference.IsEntry,
			Line:        position.Line,
			Column:      position.Column,
		}
		if reference.Path != "" {
			views[i].Path = source.path(reference.Path)
		}
	}
	return views
}

// Store shows the references of MEMORY.md under their headings, and then the topics that it does not name.
func (t Terminal) Store(source Source) string {
	view, p := outlineOf(source), t.page()
	p.line(p.paint(terminal.Bold, view.Path), plain(view.summary()))
	if len(view.Sections)+len(view.References) > 0 {
		p.line()
		p.indexOutline(view, textfile.Lines(source.Store.Memory.Text))
	}
	alwaysLoaded, foundByAgent, indirect := view.topicsOutsideIndex()
	p.pathList("Always loaded", alwaysLoaded)
	p.pathList("Found by the agent without an entry", foundByAgent)
	p.pathList("Reached through other topics", indirect)
	p.pathList("Orphans", view.Orphans)
	p.pathList("Missing", view.Missing)
	p.pathList("Unreadable", view.Unreadable)
	return p.String()
}

// summary returns what follows the store's path on the first line.
func (o outline) summary() string {
	index := english.Count(len(o.Sections), "section") + ", " + english.Count(len(o.References), "reference")
	if o.NoIndex {
		index = "no index file"
	}
	summary := ": " + index + ", " + english.Count(len(o.Topics), "topic")
	if o.Agent == "" {
		return summary
	}
	return " (" + o.Agent + ")" + summary
}

// indexOutline prints the headings and references of the index file in order, each after its line number.
func (p *page) indexOutline(view outline, lineCount int) {
	topicNames := map[string]string{}
	for _, topic := range view.Topics {
		topicNames[topic.Path] = topic.Name
	}
	targetWidth := widest(view.References, func(reference referenceView) string { return reference.Target })
	numberWidth := len(strconv.Itoa(lineCount))

	sections := view.Sections
	printHeadingsUpTo := func(line int) {
		for ; len(sections) > 0 && sections[0].Line <= line; sections = sections[1:] {
			number := fmt.Sprintf("%*d  ", numberWidth, sections[0].Line)
			heading := strings.Repeat("#", sections[0].Level) + " " + sections[0].Heading
			p.line(p.paint(terminal.Dim, number), p.paint(terminal.Bold, heading))
		}
	}
	for _, reference := range view.References {
		printHeadingsUpTo(reference.Line)
		numberAndForm := fmt.Sprintf("%*d    %-9s", numberWidth, reference.Line, reference.Form)
		remark := plain(cmp.Or(reference.Name, topicNames[reference.Path]))
		if reference.Status != parse.Found {
			remark = p.paint(terminal.Red, "("+string(reference.Status)+")")
		}
		p.line(p.paint(terminal.Dim, numberAndForm), plain(terminal.Pad(reference.Target, targetWidth)+"  "), remark)
	}
	printHeadingsUpTo(lineCount)
}

// topicsOutsideIndex sorts the reachable topics to which the index file has no reference, by how the agent gets them.
func (o outline) topicsOutsideIndex() (alwaysLoaded, foundByAgent, indirect []string) {
	isInIndex := map[string]bool{}
	for _, reference := range o.References {
		isInIndex[reference.Path] = true
	}
	for _, topic := range o.Topics {
		switch {
		case !topic.Reachable, isInIndex[topic.Path]:
		case topic.AlwaysLoaded:
			alwaysLoaded = append(alwaysLoaded, topic.Path)
		case topic.FoundByAgent:
			foundByAgent = append(foundByAgent, topic.Path)
		default:
			indirect = append(indirect, topic.Path)
		}
	}
	return alwaysLoaded, foundByAgent, indirect
}

// pathList prints a title and the paths under it, unless there are none.
func (p *page) pathList(title string, paths []string) {
	if len(paths) == 0 {
		return
	}
	p.gap()
	p.line(p.paint(terminal.Bold, title))
	for _, file := range paths {
		p.line(plain("  " + file))
	}
}
