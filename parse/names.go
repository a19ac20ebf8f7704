package parse

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/claude-memories/claude-memories/internal/slashpath"
)

// names finds the files of a store's folder by something other than their path.
type names struct {
	byStem map[string][]string
	// declared maps a frontmatter name to the first topic that has it.
	declared map[string]string
	// The loose maps are built on first use, since a healthy store of links needs none.
	loose func() looseNames
}

type looseNames struct {
	byKey, byUntypedKey map[string][]string
	declared            map[string]string
}

// newNames lists topics first, so that they win over a file of the same name in an archive.
func newNames(topics, aside []node) names {
	all := slices.Concat(topics, aside)
	n := names{byStem: make(map[string][]string, len(all)), declared: make(map[string]string, len(topics))}
	for _, file := range all {
		stem := normalForm(slashpath.Stem(file.path))
		n.byStem[stem] = append(n.byStem[stem], file.path)
	}
	n.loose = sync.OnceValue(func() looseNames {
		loose := looseNames{map[string][]string{}, map[string][]string{}, map[string]string{}}
		for _, file := range all {
			stem := slashpath.Stem(file.path)
			loose.byKey[slashpath.LooseKey(stem)] = append(loose.byKey[slashpath.LooseKey(stem)], file.path)
			loose.byUntypedKey[untypedKey(stem)] = append(loose.byUntypedKey[untypedKey(stem)], file.path)
		}
		for name, file := range n.declared {
			if other, taken := loose.declared[slashpath.LooseKey(name)]; !taken || file < other {
				loose.declared[slashpath.LooseKey(name)] = file
			}
		}
		return loose
	})
	return n
}

func (n *names) addDeclared(file *File) {
	if name := normalForm(file.Frontmatter.Name); name != "" && n.declared[name] == "" {
		n.declared[name] = file.Path
	}
}

func (n *names) isStem(name string) bool {
	return n.byStem[normalForm(name)] != nil
}

// unique returns the only file with this stem.
func (n *names) unique(stem string) (string, bool) {
	if files := n.byStem[normalForm(stem)]; len(files) == 1 {
		return files[0], true
	}
	return "", false
}

// forWikilink tries ever looser readings of a wikilink's target.
func (n *names) forWikilink(target string) (string, bool) {
	stem := normalForm(path.Base(target))
	if files := n.byStem[stem]; files != nil {
		return inFolderOf(target, files), true
	}
	if file, ok := n.declared[normalForm(target)]; ok {
		return file, true
	}
	loose := n.loose()
	if files := loose.byKey[slashpath.LooseKey(stem)]; files != nil {
		return inFolderOf(target, files), true
	}
	if file, ok := loose.declared[slashpath.LooseKey(target)]; ok {
		return file, true
	}
	if files := loose.byUntypedKey[untypedKey(stem)]; files != nil {
		return inFolderOf(target, files), true
	}
	return "", false
}

// inFolderOf prefers the file whose folder is the one that target names.
func inFolderOf(target string, files []string) string {
	if folder := slashpath.LooseKey(path.Dir(target)); folder != "." {
		for _, file := range files {
			if strings.HasSuffix("/"+slashpath.LooseKey(path.Dir(file)), "/"+folder) {
				return file
			}
		}
	}
	return files[0]
}

// alike returns the files that a missing one may have been renamed to.
func (n *names) alike(missing string) []string {
	const most = 8
	stem, loose := slashpath.Stem(missing), n.loose()
	typed, untyped := loose.byKey[slashpath.LooseKey(stem)], loose.byUntypedKey[untypedKey(stem)]
	files := slices.Concat(typed[:min(len(typed), most)], untyped[:min(len(untyped), most)])
	slices.Sort(files)
	return slices.Compact(files)
}

func untypedKey(stem string) string {
	_, rest := slashpath.CutType(stem)
	return slashpath.LooseKey(rest)
}
