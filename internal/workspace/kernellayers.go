package workspace

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// KernelLayer is a dispatch table that the kernel, the npm package ai-loadout, would load.
type KernelLayer struct {
	Name, Path string
}

// KernelLayers returns the kernel's layers that are present, in its order: a later one replaces the entries of an
// earlier one. An error says why the project's layer is left out, and the others are returned all the same.
func (w Workspace) KernelLayers(getenv func(name string) string) ([]KernelLayer, error) {
	global := filepath.Join(w.Env.Home, ".ai-loadout", "index.json")
	if !filepath.IsAbs(global) || !diskpath.Exists(global) {
		global = ""
	}
	project, err := w.Nearest(filepath.Join(".claude", "loadout", "index.json"))
	if err != nil {
		err = fmt.Errorf("the project layer is left out: %w", err)
	}
	layers := []KernelLayer{
		{Name: "global", Path: global},
		{Name: "org", Path: getenv("AI_LOADOUT_ORG")},
		{Name: "project", Path: project},
		{Name: "session", Path: getenv("AI_LOADOUT_SESSION")},
	}
	return slices.DeleteFunc(layers, func(layer KernelLayer) bool { return layer.Path == "" }), err
}
