package commands

import (
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
)

// reviewSource returns a store for a review tool, which knows a file by its path in the repository:
// from the root, and through no symbolic link.
func (inv *invocation) reviewSource(store workspace.Store) render.Source {
	root, inGit := workspace.WorkTree(inv.workspace.Dir)
	if !inGit || !diskpath.Within(root, store.Place.Memory) {
		root, inGit = workspace.WorkTree(store.Place.Folder())
	}
	if !inGit {
		root = inv.workspace.Dir
	}
	pathOf := func(path string) string {
		file := store.OnDisk(path)
		// A link that leads out of the repository is itself the finding.
		if target := diskpath.Real(file); diskpath.Within(root, target) && diskpath.Exists(target) {
			file = target
		}
		return diskpath.Rel(root, file)
	}
	return render.Source{Store: store.Store, PathOf: pathOf}
}
