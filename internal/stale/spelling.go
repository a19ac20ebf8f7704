package stale

import (
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/slashpath"
)

// A reading is one way to take a mention as a path in the project.
type reading struct {
	// path starts at the project's root.
	path string
	// start is what the mention has before its first name: the project's absolute path, "./", "/" or nothing.
	start string
	// from is the folder that the mention is relative to.
	from string
}

// mayBeEnding reports whether the mention may leave out folders at its start, as "cache/pool.go" does.
func (r reading) mayBeEnding() bool {
	return r.start == "" && r.from == "." && strings.Contains(r.path, "/")
}

// readingsOf returns the paths that a mention may stand for, the likeliest first.
// The argument noteFolder is empty for a note outside the project, and roots spell the project's absolute path.
func readingsOf(found mention, noteFolder string, roots []string) []reading {
	written := withForwardSlashes(found)
	for _, root := range roots {
		if rest, inProject := strings.CutPrefix(written, root+"/"); inProject {
			return appendReading(nil, root+"/", ".", rest)
		}
	}
	isLink := found.form == linkedPath
	switch {
	case isLink && strings.HasPrefix(written, "/"):
		return appendReading(nil, "/", ".", written[1:]) // GitHub starts such a link at the repository's root
	case strings.HasPrefix(written, "/") || strings.HasPrefix(written, "~") || hasDrive(written):
		return nil
	}
	start := ""
	if strings.HasPrefix(written, "./") {
		start = "./"
	}
	var readings []reading
	mayBeFromNote := isLink || strings.HasPrefix(written, "../")
	if mayBeFromNote && noteFolder != "" {
		readings = appendReading(readings, start, noteFolder, written)
	}
	return appendReading(readings, start, ".", written)
}

func appendReading(readings []reading, start, from, relative string) []reading {
	file := path.Join(from, relative)
	if file == "." || slashpath.Escapes(file) {
		return readings
	}
	return append(readings, reading{path: file, start: start, from: from})
}

// withForwardSlashes undoes what Markdown, a URL or Windows did to a path.
func withForwardSlashes(found mention) string {
	text := found.text
	if strings.Contains(text, "/") {
		text = strings.ReplaceAll(text, `\_`, "_")
	}
	if decoded, err := url.PathUnescape(text); err == nil && found.form == linkedPath {
		text = decoded
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, `\\`, "/"), `\`, "/")
}

// respell returns a mention as it would be written for the path newPath, in the same style.
// It reports false if that path cannot safely stand where the mention does.
func respell(found mention, old reading, newPath string) (string, bool) {
	text := slashpath.Rel(old.from, newPath)
	var isSafe bool
	switch found.form {
	case linkedPath:
		text = memfile.LinkTarget(text)
		isSafe = true
	case quotedPath:
		// Quotes and colons would matter if the code span stands in the frontmatter.
		isSafe = !strings.ContainsAny(text, "`|\"':#\\") && !strings.ContainsFunc(text, unicode.IsControl)
	default:
		isSafe = !strings.ContainsAny(text, ":#\\") && !strings.ContainsFunc(text, endsPath)
	}
	text = old.start + text
	if strings.HasSuffix(withForwardSlashes(found), "/") {
		text += "/"
	}
	return strings.ReplaceAll(text, "/", separatorOf(found.text)), isSafe
}

func separatorOf(written string) string {
	switch {
	case strings.Contains(written, "/"):
		return "/"
	case strings.Contains(written, `\\`):
		return `\\`
	default:
		return `\`
	}
}
