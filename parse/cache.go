package parse

import "github.com/claude-memories/claude-memories/internal/filetree"

// FolderCache lets several calls of [Read] share the folders that they list. Without it, each of many
// stores in one project lists the folders above it again. The zero value is ready to use.
//
// The calls must have the same project, Root and Checkout, and the files must not change between them.
// While a call runs, no other goroutine may use the cache or a store that was read with it.
type FolderCache struct {
	tree, checkout *filetree.Tree
	// neighbors holds the names in a folder, by the folder's real path and then by untypedKey.
	neighbors map[string]map[string][]string
}

// namesLike returns the names in a folder that differ from name only by letter case, separators or a type prefix.
func (c *FolderCache) namesLike(name string, folder filetree.Node) []string {
	byKey := c.neighbors[folder.RealPath]
	if byKey == nil {
		byKey = map[string][]string{}
		for _, listed := range c.tree.List(folder.RealPath).Names {
			key := untypedKey(listed)
			byKey[key] = append(byKey[key], listed)
		}
		if c.neighbors == nil {
			c.neighbors = map[string]map[string][]string{}
		}
		c.neighbors[folder.RealPath] = byKey
	}
	return byKey[untypedKey(name)]
}

// fork returns a cache that knows what c knows, and in which the given files have the given contents.
func (c *FolderCache) fork(contents map[string]filetree.Content) *FolderCache {
	fork := &FolderCache{tree: c.tree.Fork(contents)}
	if c.checkout != nil {
		fork.checkout = c.checkout.Fork(nil)
	}
	return fork
}
