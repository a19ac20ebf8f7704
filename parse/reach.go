package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// followReferences fills Topics: first what can be reached from the index file, then what
// the agent finds without it and what can be reached from there, and last the orphans.
func (r *reader) followReferences() error {
	if err := r.follow(r.Memory); err != nil {
		return err
	}
	if err := r.followTopicsFrom(0); err != nil {
		return err
	}
	reachedFromIndex := len(r.Topics)
	for _, topic := range r.unreached() {
		if topic.FoundByAgent {
			topic.Reachable = true
			r.Topics = append(r.Topics, topic)
		}
	}
	if err := r.followTopicsFrom(reachedFromIndex); err != nil {
		return err
	}
	orphans := r.unreached()
	for _, orphan := range orphans {
		r.resolveReferences(orphan.File, nil)
	}
	r.Topics = append(r.Topics, orphans...)
	r.retryWikilinks()
	parallel.Each(len(r.Topics), func(i int) { r.Topics[i].describe() })
	return nil
}

// followTopicsFrom searches breadth first. Topics is its queue, and grows while it is read.
func (r *reader) followTopicsFrom(first int) error {
	for i := first; i < len(r.Topics); i++ {
		if err := r.follow(r.Topics[i].File); err != nil {
			return err
		}
	}
	return nil
}

// follow resolves the references of a reachable file, and marks the topics that they lead to as reachable.
func (r *reader) follow(file *File) error {
	var failure error
	r.resolveReferences(file, func(target resolved) {
		if failure == nil && r.becomesTopic(file, target) {
			failure = r.readTopics([]filetree.Node{target.node})
		}
	})
	if failure != nil {
		return failure
	}
	r.markReached(file)
	return nil
}

// becomesTopic reports whether a file that has not been read is a topic because source refers to it.
func (r *reader) becomesTopic(source *File, target resolved) bool {
	isKnown := r.files[target.node.RealPath] != nil || r.unreadable[target.node.Path]
	if target.Status != Found || isKnown || r.matches(r.Layout.NotTopics, target.node.Path) {
		return false
	}
	return source == r.Memory || r.isNearby(target.node.Path)
}

// markReached appends to Topics the topics that file is the first to refer to.
// It also gives each topic that it refers to the best entry so far.
func (r *reader) markReached(file *File) {
	firstReachedHere := make(map[*Topic]bool, len(file.References))
	for i := range file.References {
		reference := &file.References[i]
		topic := r.topics[reference.Path]
		if topic == nil || reference.Status != Found {
			continue
		}
		if !topic.Reachable {
			topic.Reachable = true
			firstReachedHere[topic] = true
			r.Topics = append(r.Topics, topic)
		}
		if topic.prefersEntry(reference, file == r.Memory, firstReachedHere[topic]) {
			topic.Entry = reference
		}
	}
}

// prefersEntry reports whether reference describes the topic better than its present Entry.
func (t *Topic) prefersEntry(reference *Reference, isInIndex, isInFirstReferrer bool) bool {
	if t.Entry == nil {
		// The words around a passing mention in another topic are about that other topic.
		describesTopic := reference.IsEntry || isInIndex
		return isInFirstReferrer && describesTopic
	}
	if t.Entry.IsEntry || !reference.IsEntry {
		return false
	}
	isUndescribed := t.Entry.Name == "" && t.Entry.Description == "" && t.Frontmatter.Description == ""
	return isInFirstReferrer || isUndescribed
}

// unreached returns the topics that are not reachable so far, by path.
func (r *reader) unreached() []*Topic {
	var topics []*Topic
	for _, topic := range r.topics {
		if !topic.Reachable {
			topics = append(topics, topic)
		}
	}
	slices.SortFunc(topics, func(a, b *Topic) int { return strings.Compare(a.Path, b.Path) })
	return topics
}

// describe fills in the topic's name, description and type, each from the best source that it has.
func (t *Topic) describe() {
	if t.Entry != nil {
		t.Name, t.Description = t.Entry.Name, t.Entry.Description
	}
	if t.Name == "" {
		t.Name = textfile.OneLine(t.Frontmatter.Name)
	}
	if t.Name == "" && len(t.Headings) > 0 {
		t.Name = markdown.Plain(t.At(t.Headings[0].Span))
	}
	if t.Description == "" {
		t.Description = textfile.OneLine(t.Frontmatter.Description)
	}
	stem := slashpath.Stem(t.Path)
	typeInName, _ := storefile.CutType(stem)
	t.Name = cmp.Or(t.Name, stem)
	t.Type = cmp.Or(strings.ToLower(textfile.OneLine(t.Frontmatter.Type)), typeInName)
}
