//go:build !unix

package commands

import (
	"io/fs"
	"os"
)

func newProjectFS(root string) fs.FS { return os.DirFS(root) }
