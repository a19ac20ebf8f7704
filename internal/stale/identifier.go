package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/ascii"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

func isIdentifierByte(c byte) bool {
	return ascii.IsAlphanumeric(c) || c == '_'
}

// identifiers returns each run of ASCII letters, digits and underscores.
func identifiers(text string) []markdown.Span {
	var spans []markdown.Span
	for start := 0; start < len(text); start++ {
		if length := identifierLength(text[start:]); length > 0 {
			spans = append(spans, markdown.Span{Start: start, End: start + length})
			start += length
		}
	}
	return spans
}

// identifierLength returns the length of the identifier that starts text, or 0.
func identifierLength(text string) int {
	length := 0
	for length < len(text) && isIdentifierByte(text[length]) {
		length++
	}
	return length
}

// isCompound reports whether a name has several words, as warmPool, HTTPClient and MAX_SIZE do.
// A name of one word is too often a plain word too.
func isCompound(name string) bool {
	const shortest = 5
	if len(name) < shortest || ascii.IsDigit(name[0]) {
		return false
	}
	if strings.Contains(strings.Trim(name, "_"), "_") {
		return true
	}
	for i := 1; i < len(name); i++ {
		followsWord := ascii.IsLower(name[i-1]) || ascii.IsDigit(name[i-1])
		followsAcronym := ascii.IsUpper(name[i-1]) && i+1 < len(name) && ascii.IsLower(name[i+1])
		startsWord := followsWord || followsAcronym
		if ascii.IsUpper(name[i]) && startsWord {
			return true
		}
	}
	return false
}

// examplePhrases introduce a name that only illustrates something, such as a naming convention.
var examplePhrases = []string{
	"e.g.", "for example", "for instance", "camelcase", "pascalcase", "snake_case", "camel case", "pascal case",
	"snake case",
}

// isExample reports whether the name at span is given as an example. That stays a good one when the name is gone.
func isExample(text string, span parse.Span) bool {
	const reach = 60
	before, _ := textAround(text, span)
	before = strings.ToLower(before[max(0, len(before)-reach):])
	return slices.ContainsFunc(examplePhrases, func(phrase string) bool { return strings.Contains(before, phrase) })
}

// sourceExtensions end the names of source files. In "Pool.go", Pool is a file, while in "Pool.warm" it is a name.
var sourceExtensions = []string{
	"c", "cc", "cjs", "cpp", "cs", "css", "dart", "ex", "exs", "gd", "go", "h", "hpp", "html", "java", "js", "json",
	"jsx", "kt", "lua", "md", "mjs", "php", "ps1", "py", "rb", "rs", "scala", "sh", "spec", "sql", "svelte", "swift",
	"test", "toml", "ts", "tsx", "txt", "vue", "xml", "yaml", "yml",
}

func startsWithExtension(text string) bool {
	rest, hasDot := strings.CutPrefix(text, ".")
	return hasDot && slices.Contains(sourceExtensions, rest[:identifierLength(rest)])
}

// proseExtensions end the names of files that talk about code. A name in one of them does not show that it exists.
var proseExtensions = []string{
	".adoc", ".diff", ".jsonl", ".log", ".markdown", ".md", ".mdc", ".mdx", ".patch", ".rst", ".txt",
}

// isCode is false for prose, for what memory tools write about the notes, and for the file into which Repomix packs
// a whole repository, documents included.
func isCode(file string) bool {
	name := path.Base(file)
	isProse := slices.Contains(proseExtensions, strings.ToLower(path.Ext(name))) && name != "CMakeLists.txt"
	isGenerated := name == "index.json" || strings.Contains(file, ".deltamind/") ||
		strings.HasPrefix(name, "repomix-output")
	return !isProse && !isGenerated
}

// declaringKeywords stand directly before the name that they declare, in one language or another.
var declaringKeywords = []string{
	"class", "const", "def", "define", "defmodule", "defp", "enum", "fn", "fun", "func", "function", "interface", "let",
	"macro_rules", "mod", "module", "object", "protocol", "record", "static", "struct", "trait", "type", "typealias",
	"val", "var",
}

// callingKeywords stand before a call, where a declaration would have its result type.
var callingKeywords = []string{
	"DEFAULT", "and", "assert", "await", "case", "defer", "elif", "else", "for", "go", "if", "in", "match", "new",
	"not", "or", "raise", "return", "switch", "throw", "while", "with", "yield",
}

// declares reports whether a line of code declares the identifier that span covers.
// It knows no language, only the shapes that most of them share.
func declares(line string, name markdown.Span) bool {
	before := strings.TrimSpace(line[:name.Start])
	after := strings.TrimSpace(line[name.End:])
	words := strings.Fields(before)
	switch {
	case len(words) == 0:
		return declaresAtLineStart(name.Start == 0, after)
	case isComment(strings.TrimSpace(line)) || strings.ContainsAny(before, `"'=`):
		return false
	case slices.Contains([]string{"import", "from", "use", "using"}, words[0]):
		return false
	case slices.Contains(declaringKeywords, strings.Trim(words[len(words)-1], "#!*")):
		return true
	case words[0] == "func" && strings.HasSuffix(before, ")"):
		return true // a method in Go, after its receiver
	default:
		return followsType(words) && after != "" && strings.ContainsAny(after[:1], "({=;")
	}
}

// declaresAtLineStart accepts a global such as "MAX_SIZE = 5", and a method such as "warmPool(size) {".
func declaresAtLineStart(isUnindented bool, after string) bool {
	isAssigned := strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==")
	isGlobal := isUnindented && isAssigned
	takesCallback := strings.Contains(after, "=>") || strings.Contains(after, "func")
	isMethod := strings.HasPrefix(after, "(") && strings.HasSuffix(after, " {") && !takesCallback
	return isGlobal || isMethod
}

// followsType reports whether the words before a name may be modifiers and a type, as in "public static int".
func followsType(words []string) bool {
	for _, word := range words {
		if slices.Contains(callingKeywords, word) || strings.ContainsAny(word, "(){") {
			return false
		}
	}
	last := words[len(words)-1]
	ending := last[len(last)-1]
	isPointer := strings.HasSuffix(last, "->") || strings.HasSuffix(last, "&&")
	endsLikeType := isIdentifierByte(ending) || strings.IndexByte(">]*&?", ending) >= 0
	return endsLikeType && !isPointer && isIdentifierByte(words[0][0])
}

func isComment(line string) bool {
	for _, mark := range []string{"//", "/*", "* ", "# ", "--"} {
		if strings.HasPrefix(line, mark) {
			return true
		}
	}
	return false
}
