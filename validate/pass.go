package validate

import (
	"iter"
	"path"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/parse"
)

// A pass gives a rule its inputs and a way to report. Rules do not modify it.
type pass struct {
	store   *parse.Store
	options Options
	// files lists MEMORY.md and then the topics.
	files []*parse.File

	// report records a problem as a finding of the running rule, which cannot be changed afterwards. The result
	// matters only to a rule whose later fixes build on its earlier ones.
	report func(problem) (isFixOffered bool)

	// results maps each analysis that has run to its result. Only [analysis.of] uses it.
	results map[any]any
}

func newPass(store *parse.Store, options Options) *pass {
	files := make([]*parse.File, 0, 1+len(store.Topics))
	files = append(files, store.Memory)
	for _, topic := range store.Topics {
		files = append(files, topic.File)
	}
	return &pass{store: store, options: options, files: files, results: map[any]any{}}
}

// nameOf returns a file's path as MEMORY.md would write it, for use in a message.
func (p *pass) nameOf(file string) string {
	return slashpath.Rel(path.Dir(p.store.Memory.Path), file)
}

// indexName returns what this store calls its MEMORY.md, for use in a message.
func indexName(store *parse.Store) string {
	return path.Base(store.Memory.Path)
}

// references yields every reference in the store, with the file that makes it.
func (p *pass) references() iter.Seq2[*parse.File, *parse.Reference] {
	return func(yield func(*parse.File, *parse.Reference) bool) {
		for _, file := range p.files {
			for i := range file.References {
				if !yield(file, &file.References[i]) {
					return
				}
			}
		}
	}
}

// An analysis is work that several rules share. It reports nothing, and its result depends only on the inputs of the
// pass, so it does not matter which rule asks first.
type analysis[Result any] struct {
	compute func(*pass) Result
}

// of returns the result for a pass, and computes it the first time. The caller must not modify it.
func (a *analysis[Result]) of(p *pass) Result {
	result, done := p.results[a].(Result)
	if !done {
		result = a.compute(p)
		p.results[a] = result
	}
	return result
}
