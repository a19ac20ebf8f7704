package parse

import (
	"cmp"
	"io/fs"
	"path"
	"slices"

	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/parallel"
)

// Options adjust [Read]. The zero value is the default.
type Options struct {
	// Root is the project's absolute path, with forward slashes. Without it,
	// every absolute path counts as outside the project.
	Root string
	// Home is the absolute path, with forward slashes, of the folder that "~" stands for in a link.
	Home string
	// Checkout is the code that the store is about, for a store that is kept somewhere else.
	// A reference to one of its files is then Outside, and not Missing. No file in it is opened.
	Checkout fs.FS
	// Layout says how the agent arranges its store. Nil means Claude Code's usual layout.
	Layout *Layout
	// MayBeNew reads an index file that does not exist as an empty one, which an [Edit] then creates.
	MayBeNew bool
	// FindAllSecrets also searches the text files in the store's folder that are not topics, and fills
	// [Store.OtherFilesWithSecrets]. Archives and logs can be large, so set it only if you will report them.
	FindAllSecrets bool
	// MaxBytes, if it is not zero, bounds the work of reading for a caller that must answer quickly.
	// The largest topics are left out until the rest fit, and are listed in [Store.Unreadable].
	// The limits on the number of files, links and headings shrink in proportion.
	MaxBytes int64
	// Folders, if it is not nil, saves work when several stores of one project are read.
	Folders *FolderCache
}

// Read reads the store whose index file is at memoryPath. It opens nothing outside
// project. It follows symbolic links inside the project if that is an [fs.ReadLinkFS].
//
// A topic that cannot be read is no error: it is listed in [Store.Unreadable].
// An error is an [*fs.PathError] that names the index file.
func Read(project fs.FS, memoryPath string, options Options) (*Store, error) {
	folders := cmp.Or(options.Folders, &FolderCache{})
	if folders.tree == nil {
		folders.tree = filetree.New(project, options.Root)
	}
	if folders.checkout == nil && options.Checkout != nil {
		folders.checkout = filetree.New(options.Checkout, "")
	}
	store := &Store{options: options, folders: folders}
	if options.Layout != nil {
		store.Layout = *options.Layout
	}
	return readInto(store, path.Clean(memoryPath))
}

// A reader fills a Store. It holds what is needed only while the store is read.
type reader struct {
	*Store
	tree   *filetree.Tree
	names  *nameIndex
	budget *budget
	// unreadable marks the paths that are in Store.Unreadable.
	unreadable map[string]bool
	// folderAliases marks the absolute paths, from other machines, that are known to mean the store's folder.
	folderAliases map[string]bool
}

// readInto fills a store that has only its options, layout and folders.
func readInto(store *Store, memoryPath string) (*Store, error) {
	r := reader{
		Store:         store,
		tree:          store.folders.tree,
		budget:        newBudget(store.options.MaxBytes),
		unreadable:    map[string]bool{},
		folderAliases: map[string]bool{},
	}
	if err := r.read(memoryPath); err != nil {
		return nil, &fs.PathError{Op: "read", Path: memoryPath, Err: err}
	}
	slices.SortFunc(store.Unreadable, func(a, b Unreadable) int { return cmp.Compare(a.Path, b.Path) })
	return store, nil
}

// read takes the steps in order: list the folder, read the index file and the topics, and follow their references.
func (r *reader) read(memoryPath string) error {
	index := r.tree.Find(memoryPath)
	r.NoIndex = index.IsMissing() && r.Layout.IndexOptional && r.tree.Find(path.Dir(memoryPath)).IsFolder()
	mayBeAbsent := r.NoIndex || r.options.MayBeNew
	isAbsent := index.IsMissing() && mayBeAbsent
	size, err := r.tree.Size(index, maxIndexBytes)
	if err != nil && !isAbsent {
		return err
	}
	r.Memory = &File{Path: memoryPath, realPath: memoryPath}

	found, err := r.listStore(index)
	if err != nil {
		return err
	}
	r.Unreadable = found.unreadable
	r.names = newNameIndex(pathsOf(found.topics, found.setAside))
	r.topics = make(map[string]*Topic, len(found.topics))
	r.files = make(map[string]*File, len(found.topics)+1)
	r.failures = map[string]error{}

	if !isAbsent {
		if err := r.readIndex(index, size); err != nil {
			return err
		}
	}
	if err := r.readTopics(linksLast(found.topics)); err != nil {
		return err
	}
	if err := r.followReferences(); err != nil {
		return err
	}
	if r.options.FindAllSecrets {
		r.addOtherFiles(found.others)
	}
	return nil
}

func (r *reader) readIndex(index filetree.Node, size int64) error {
	r.budget.bytes += size
	maxElements := min(maxFileElements, r.budget.maxStoreElements)
	file, err := r.readFile(index, size, maxIndexBytes, maxElements)
	if err != nil {
		return err
	}
	r.Memory, r.files[index.RealPath] = file, file
	return nil
}

func pathsOf(lists ...[]filetree.Node) []string {
	var paths []string
	for _, files := range lists {
		paths = slices.Grow(paths, len(files))
		for _, file := range files {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// linksLast puts each file before the symbolic links to it, so that the topic gets the file's own path.
func linksLast(files []filetree.Node) []filetree.Node {
	rank := func(file filetree.Node) int {
		if file.Path == file.RealPath {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(files, func(a, b filetree.Node) int { return rank(a) - rank(b) })
	return files
}

func (r *reader) readFile(node filetree.Node, size, maxBytes int64, maxElements int) (*File, error) {
	raw, err := r.tree.Read(node, size, maxBytes)
	if err != nil {
		return nil, err
	}
	file, err := decodeFile(node, raw)
	if err != nil {
		return nil, err
	}
	if err := file.scan(markdown.Options{NamesTopic: r.namesTopic, MaxElements: maxElements}); err != nil {
		return nil, err
	}
	r.budget.count(file)
	return file, nil
}

// A pendingFile is a file on its way to being read. It ends up with either file or err.
type pendingFile struct {
	node filetree.Node
	size int64
	file *File
	err  error
}

// readTopics adds files to the store as topics. It measures them all first, so that
// a store that is too large is refused before any of them is opened.
func (r *reader) readTopics(files []filetree.Node) error {
	pending := make([]pendingFile, len(files))
	parallel.Each(len(files), func(i int) {
		size, err := r.tree.Size(files[i], maxTopicBytes)
		pending[i] = pendingFile{node: files[i], size: size, err: err}
	})
	if err := r.budget.admit(pending); err != nil {
		return err
	}
	parallel.Each(len(pending), func(i int) {
		if topic := &pending[i]; topic.err == nil && r.budget.checkElements() == nil {
			topic.file, topic.err = r.readFile(topic.node, topic.size, maxTopicBytes, r.budget.maxTopicElements)
		}
	})
	if err := r.budget.checkElements(); err != nil {
		return err
	}
	for _, topic := range pending {
		if topic.err != nil {
			r.addUnreadable(topic.node, topic.err)
		} else {
			r.addTopic(topic.file)
		}
	}
	return nil
}

// addTopic makes a file a topic, unless it is one already under another path.
func (r *reader) addTopic(file *File) {
	if r.files[file.realPath] != nil {
		return
	}
	r.files[file.realPath] = file
	isAlwaysLoaded := file.Frontmatter.Pinned || r.matches(r.Layout.AlwaysLoaded, file.Path)
	r.topics[file.Path] = &Topic{
		File:         file,
		AlwaysLoaded: isAlwaysLoaded,
		FoundByAgent: isAlwaysLoaded || !r.NeedsEntry(file.Path),
	}
	r.names.addFrontmatterName(file)
}

func (r *reader) addUnreadable(file filetree.Node, reason error) {
	r.unreadable[file.Path] = true
	r.Unreadable = append(r.Unreadable, Unreadable{Path: file.Path, Reason: reason.Error()})
	if file.IsFile() {
		r.failures[file.RealPath] = reason
	}
}
