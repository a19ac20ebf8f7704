package action

import (
	"path"
	"slices"
	"strings"
)

var (
	uiExtensions   = []string{".tsx", ".jsx", ".vue", ".svelte", ".astro", ".css", ".scss", ".html"}
	codeExtensions = []string{
		".go", ".py", ".ts", ".js", ".mjs", ".rs", ".rb", ".java", ".kt", ".swift", ".cs", ".c", ".h", ".cc", ".cpp",
		".php", ".dart", ".ex", ".scala", ".lua", ".zig", ".tsx", ".jsx", ".vue", ".svelte",
	}
)

// OfEdit returns the actions that editing a file is part of. The file's path is relative to the project.
func OfEdit(file string) []Action {
	file = strings.ToLower(file)
	extension := path.Ext(file)
	pathWords := strings.FieldsFunc(file, func(r rune) bool { return strings.ContainsRune("/._-", r) })
	pathHas := func(wanted ...string) bool {
		return slices.ContainsFunc(pathWords, func(word string) bool { return slices.Contains(wanted, word) })
	}

	switch {
	case extension == ".md" || extension == ".mdx" || extension == ".rst":
		if pathHas("docs", "doc", "readme") {
			return []Action{WriteDocs}
		}
		return nil
	case pathHas("migrations", "migrate"):
		return []Action{Migrate}
	}
	var actions []Action
	if slices.Contains(codeExtensions, extension) {
		actions = append(actions, WriteCode)
		if pathHas("test", "tests", "spec", "e2e") {
			return append(actions, Test)
		}
	}
	if slices.Contains(uiExtensions, extension) {
		actions = append(actions, WriteUI)
	}
	return actions
}
