package parse

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
)

// A nameIndex finds the files of a store by their names, for references that do not give a path.
// A file's stem is its name without folder and extension.
type nameIndex struct {
	paths  []string
	byStem map[string][]string
	// shortestStem is a length in bytes below which no text can be one of the stems.
	shortestStem int
	// byFrontmatterName holds the first topic that declares each name.
	byFrontmatterName map[string]string
	// loose is built on first use, because a healthy store of plain links never needs it.
	loose *looseNameIndex
}

// A looseNameIndex ignores letter case and separators, as [slashpath.LooseKey] does.
type looseNameIndex struct {
	byStem map[string][]string
	// byUntypedStem also ignores a type prefix, such as "feedback_".
	byUntypedStem     map[string][]string
	byFrontmatterName map[string]string
}

// newNameIndex indexes files. Of two with the same name, the one that comes first in paths is preferred.
func newNameIndex(paths []string) *nameIndex {
	names := &nameIndex{
		paths:             paths,
		byStem:            make(map[string][]string, len(paths)),
		shortestStem:      math.MaxInt,
		byFrontmatterName: make(map[string]string, len(paths)),
	}
	for _, file := range paths {
		stem := slashpath.NormalForm(slashpath.Stem(file))
		names.byStem[stem] = append(names.byStem[stem], file)
		// Another Unicode form of a stem may have fewer bytes, but not fewer than the stem has characters.
		names.shortestStem = min(names.shortestStem, utf8.RuneCountInString(stem))
	}
	return names
}

func (n *nameIndex) addFrontmatterName(file *File) {
	name := slashpath.NormalForm(file.Frontmatter.Name)
	if name != "" && n.byFrontmatterName[name] == "" {
		n.byFrontmatterName[name] = file.Path
	}
}

func (n *nameIndex) loosely() *looseNameIndex {
	if n.loose != nil {
		return n.loose
	}
	n.loose = &looseNameIndex{
		byStem:            map[string][]string{},
		byUntypedStem:     map[string][]string{},
		byFrontmatterName: map[string]string{},
	}
	for _, file := range n.paths {
		stem := slashpath.Stem(file)
		key, untyped := slashpath.LooseKey(stem), untypedKey(stem)
		n.loose.byStem[key] = append(n.loose.byStem[key], file)
		n.loose.byUntypedStem[untyped] = append(n.loose.byUntypedStem[untyped], file)
	}
	for name, file := range n.byFrontmatterName {
		// The order of a map varies, so the paths decide between two names that are alike.
		key := slashpath.LooseKey(name)
		if other, isTaken := n.loose.byFrontmatterName[key]; !isTaken || file < other {
			n.loose.byFrontmatterName[key] = file
		}
	}
	return n.loose
}

func (n *nameIndex) hasStem(stem string) bool {
	return len(stem) >= n.shortestStem && n.byStem[slashpath.NormalForm(stem)] != nil
}

// onlyFileWith returns the file with this stem, if there is exactly one.
func (n *nameIndex) onlyFileWith(stem string) (string, bool) {
	files := n.byStem[slashpath.NormalForm(stem)]
	if len(files) != 1 {
		return "", false
	}
	return files[0], true
}

// findWikilink returns the file that a wikilink's target means. It tries exact names first, and then looser ones.
func (n *nameIndex) findWikilink(target string) (string, bool) {
	stem := slashpath.NormalForm(path.Base(target))
	if files := n.byStem[stem]; files != nil {
		return preferFolderOf(target, files), true
	}
	if file, ok := n.byFrontmatterName[slashpath.NormalForm(target)]; ok {
		return file, true
	}
	loose := n.loosely()
	if files := loose.byStem[slashpath.LooseKey(stem)]; files != nil {
		return preferFolderOf(target, files), true
	}
	if file, ok := loose.byFrontmatterName[slashpath.LooseKey(target)]; ok {
		return file, true
	}
	if files := loose.byUntypedStem[untypedKey(stem)]; files != nil {
		return preferFolderOf(target, files), true
	}
	return "", false
}

// preferFolderOf returns the file that is in the folder which target names, or else the first file.
func preferFolderOf(target string, files []string) string {
	folder := slashpath.LooseKey(path.Dir(target))
	if folder == "." {
		return files[0]
	}
	// Without a bound, many links to a name that many folders have would take quadratic time.
	const mostCompared = 100
	for _, file := range files[:min(len(files), mostCompared)] {
		if strings.HasSuffix("/"+slashpath.LooseKey(path.Dir(file)), "/"+folder) {
			return file
		}
	}
	return files[0]
}

// similarTo returns a few files to which a missing one may have been renamed or moved.
func (n *nameIndex) similarTo(missing string) []string {
	const mostOfEachKind = 8
	stem := slashpath.Stem(missing)
	sameType := n.loosely().byStem[slashpath.LooseKey(stem)]
	anyType := n.loosely().byUntypedStem[untypedKey(stem)]
	files := slices.Concat(sameType[:min(len(sameType), mostOfEachKind)], anyType[:min(len(anyType), mostOfEachKind)])
	slices.Sort(files)
	return slices.Compact(files)
}

// untypedKey returns a name without its type prefix, letter case and separators.
func untypedKey(name string) string {
	_, rest := storefile.CutType(name)
	return slashpath.LooseKey(rest)
}
