//go:build !unix

package workspace

import (
	"io/fs"
	"os"
)

func newProjectFS(root string) fs.FS { return os.DirFS(root) }
