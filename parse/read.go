package parse

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/parallel"
)

// Options adjust [Read]. The zero value is the default.
type Options struct {
	// Root is the project's absolute path, with forward slashes. Without it,
	// every absolute path counts as outside the project.
	Root string
	// Checkout is the project that a store outside it is about. A reference to
	// one of its files is then Outside, and not Missing. Nothing in it is opened.
	Checkout fs.FS
	// MayBeNew reads a MEMORY.md that does not exist as an empty one, which an [Edit] then creates.
	MayBeNew bool
	// Layout says how the agent arranges its store. Nil means Claude Code's usual layout.
	Layout *Layout
	// Home is the absolute path, with forward slashes, of the folder that "~" stands for in a link.
	Home string
	// FindAllSecrets also searches the text files in the store's folder that are not topics, and fills
	// [Store.OtherFiles]. Archives and logs can be large, so set it only if you will report what it finds.
	FindAllSecrets bool
	// MaxBytes, if it is not zero, bounds the work of reading for a caller that must answer quickly.
	// The largest topics are left out until the rest fit, and are listed in [Store.Unreadable].
	MaxBytes int64
}

// Read reads the store whose MEMORY.md is at memoryPath. It opens nothing
// outside project, and sees symbolic links if project is an [fs.ReadLinkFS].
//
// A topic that cannot be read is listed in the store and is no error. An error
// is an [*fs.PathError] that names MEMORY.md.
func Read(project fs.FS, memoryPath string, options Options) (*Store, error) {
	return read(project, path.Clean(memoryPath), options, nil)
}

type reader struct {
	*Store
	tree, checkout *tree
	names          names
	// bytes is the size of everything that was read, or is about to be.
	bytes int64
	// failed holds the paths that are in Unreadable.
	failed map[string]bool
}

func read(project fs.FS, memoryPath string, options Options, overlay map[string]string) (*Store, error) {
	r := reader{
		Store:  &Store{project: project, options: options},
		tree:   newTree(project, options.Root, overlay),
		failed: map[string]bool{},
	}
	if options.Layout != nil {
		r.Layout = *options.Layout
	}
	if options.Checkout != nil {
		r.checkout = newTree(options.Checkout, "", nil)
	}
	err := r.readFolder(memoryPath)
	if err == nil {
		err = r.followReferences()
	}
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: memoryPath, Err: err}
	}
	slices.SortFunc(r.Unreadable, func(a, b Unreadable) int { return cmp.Compare(a.Path, b.Path) })
	return r.Store, nil
}

// readFolder reads MEMORY.md and every file that is a topic by its place.
func (r *reader) readFolder(memoryPath string) error {
	memory := r.tree.find(memoryPath)
	isNew := r.options.MayBeNew && memory.missing()
	size, err := r.tree.size(memory, maxMemoryBytes)
	if err != nil && !isNew {
		return err
	}
	var found contents
	if folder, ok := r.tree.storeFolder(memory.path); ok {
		r.Folder = folder.path
		if err := found.walk(r.tree, folder, false); err != nil {
			return err
		}
	}
	r.Unreadable = found.closed
	r.topics, r.files = make(map[string]*Topic, len(found.topics)), make(map[string]*File, len(found.topics))
	isMemory := func(file node) bool { return file.realPath == memory.realPath }
	found.topics = slices.DeleteFunc(found.topics, isMemory)
	r.names = newNames(found.topics, slices.DeleteFunc(found.aside, isMemory))

	if isNew {
		r.Memory = &File{Path: memoryPath, realPath: memoryPath}
	} else if r.Memory, err = r.load(memory, size, maxMemoryBytes); err != nil {
		return err
	} else {
		r.files[memory.realPath] = r.Memory
	}
	// A file comes before the links to it, which are then only its other names.
	slices.SortStableFunc(found.topics, func(a, b node) int {
		return cmp.Compare(linkRank(a), linkRank(b))
	})
	return r.readTopics(found.topics)
}

func linkRank(file node) int {
	if file.path == file.realPath {
		return 0
	}
	return 1
}

func (r *reader) load(file node, size, limit int64) (*File, error) {
	raw, err := r.tree.content(file, size, limit)
	if err != nil {
		return nil, err
	}
	return newFile(file.path, file.realPath, raw, r.names.isStem)
}

// readTopics sizes every file before it reads one, so that a store past the limit is refused at once.
func (r *reader) readTopics(found []node) error {
	type result struct {
		size int64
		file *File
		err  error
	}
	results := make([]result, len(found))
	parallel.Each(len(found), func(i int) {
		results[i].size, results[i].err = r.tree.size(found[i], maxTopicBytes)
	})
	for _, result := range results {
		r.bytes += result.size
	}
	if r.bytes > maxStoreBytes {
		return fmt.Errorf("has more than the limit of %d GiB of topics", maxStoreBytes>>30)
	}
	parallel.Each(len(found), func(i int) {
		if results[i].err == nil {
			results[i].file, results[i].err = r.load(found[i], results[i].size, maxTopicBytes)
		}
	})
	for i, result := range results {
		if result.err != nil {
			r.failed[found[i].path] = true
			r.Unreadable = append(r.Unreadable, Unreadable{Path: found[i].path, Reason: result.err.Error()})
		} else if r.files[result.file.realPath] == nil {
			r.files[result.file.realPath] = result.file
			r.topics[result.file.Path] = &Topic{File: result.file}
			r.names.addDeclared(result.file)
		}
	}
	return nil
}

// followReferences walks outwards from MEMORY.md, and then lists what it did not reach.
func (r *reader) followReferences() error {
	for next, file := 0, r.Memory; ; next, file = next+1, r.Topics[next].File {
		if err := r.resolveAll(file, true); err != nil {
			return err
		}
		r.reach(file)
		if next == len(r.Topics) {
			break
		}
	}
	var orphans []*Topic
	for _, topic := range r.topics {
		if !topic.Reachable {
			orphans = append(orphans, topic)
		}
	}
	slices.SortFunc(orphans, func(a, b *Topic) int { return strings.Compare(a.Path, b.Path) })
	for _, orphan := range orphans {
		if err := r.resolveAll(orphan.File, false); err != nil {
			return err
		}
	}
	r.Topics = append(r.Topics, orphans...)
	r.retryWikilinks()
	parallel.Each(len(r.Topics), func(i int) { r.Topics[i].describe() })
	return nil
}

// reach lists the topics that file is first to refer to, and gives each the
// best entry that file has for it.
func (r *reader) reach(file *File) {
	reachedHere := make(map[*Topic]bool, len(file.References))
	for i := range file.References {
		reference := &file.References[i]
		topic := r.topics[reference.Path]
		if topic == nil || reference.Status != Found {
			continue
		}
		if !topic.Reachable {
			topic.Reachable, reachedHere[topic] = true, true
			r.Topics = append(r.Topics, topic)
		}
		// A passing mention in another topic is about that topic.
		switch best := topic.Entry; {
		case best == nil && reachedHere[topic] && (reference.IsEntry || file == r.Memory):
			topic.Entry = reference
		case best != nil && !best.IsEntry && reference.IsEntry:
			if reachedHere[topic] || best.Name+best.Description+topic.Frontmatter.Description == "" {
				topic.Entry = reference
			}
		}
	}
}
