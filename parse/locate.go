package parse

import (
	"html"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/slashpath"
)

// locate finds the file that a written path names, as seen from a file in folder.
// For a missing file, the node's path is where the file would be.
func (r *reader) locate(form Form, folder, written string) resolved {
	target := resolved{Reference: Reference{Form: form, Status: Found}}
	// Nearly every target is the plain path of a file that has been read already.
	if known := r.files[slashpath.Child(folder, written)]; known != nil && known.Path == known.realPath {
		target.node = filetree.Node{Path: known.Path, RealPath: known.Path}
		return target
	}
	paths := readingsOf(written)
	for _, file := range paths {
		for _, place := range r.placesFor(folder, file) {
			if filetree.LeavesProject(place) {
				continue
			}
			if found := r.tree.Find(place); !found.IsMissing() {
				target.node = found
				return target
			}
		}
	}

	target.Status = Outside
	if place, isKnown := r.placeOfMissing(folder, paths[0]); isKnown {
		target.Status, target.node = Missing, filetree.Node{Path: place}
	}
	return target
}

// placesFor returns the paths in the project at which a target is looked for, in order.
func (r *reader) placesFor(folder, target string) []string {
	if slashpath.IsAbsolute(target) {
		return r.placesForAbsolute(target)
	}
	fromFolder, fromParent := path.Join(folder, target), path.Join(slashpath.Dir(folder), target)
	return slices.Compact([]string{fromFolder, fromParent, path.Clean(target)})
}

// placeOfMissing returns where a target that was not found should be.
// It reports false if the target may well exist, somewhere outside the project.
func (r *reader) placeOfMissing(folder, target string) (string, bool) {
	if slashpath.IsAbsolute(target) {
		return r.placeOfMissingAbsolute(target)
	}
	places := r.placesFor(folder, target)
	if filetree.LeavesProject(places[0]) || r.isInCheckout(path.Clean(target)) {
		return "", false
	}
	return r.likeliestPlace(places), true
}

// isInCheckout reports whether the code that the store is about has a file at this clean path.
func (r *reader) isInCheckout(file string) bool {
	if r.options.Checkout == nil || filetree.LeavesProject(file) {
		return false
	}
	return !r.folders.checkout.Find(file).IsMissing()
}

// likeliestPlace returns the first of the places whose folder exists, or else the first.
func (r *reader) likeliestPlace(places []string) string {
	for _, place := range places {
		if !filetree.LeavesProject(place) && r.tree.Find(path.Dir(place)).IsFolder() {
			return place
		}
	}
	return places[0]
}

// splitAnchor separates the two parts of "deploy.md#top", and drops a query such as "?plain=1".
func splitAnchor(written string) (file, anchor string) {
	file, anchor, _ = strings.Cut(written, "#")
	if !markdown.HasExtension(file) && markdown.HasExtension(written) {
		return written, "" // in "c#.md", the mark is part of the name
	}
	if beforeQuery, _, hasQuery := strings.Cut(file, "?"); hasQuery && markdown.HasExtension(beforeQuery) {
		file = beforeQuery
	}
	return file, anchor
}

// readingsOf returns the paths that a written target may mean, likeliest first.
// A backslash may be an escape or Windows's separator, and "%20" a space or part of the name.
func readingsOf(written string) []string {
	written = withoutFileScheme(written)
	if !strings.ContainsAny(written, `%\&`) {
		return []string{written}
	}
	var paths []string
	for _, text := range [...]string{markdown.Unescape(written), written, html.UnescapeString(written)} {
		text = strings.ReplaceAll(text, `\`, "/")
		if decoded, err := url.PathUnescape(text); err == nil {
			paths = append(paths, decoded)
		}
		paths = append(paths, text)
	}
	return slices.Compact(paths)
}

// withoutFileScheme turns "file:///srv/a.md" and "file:///C:/a.md" into absolute paths.
func withoutFileScheme(target string) string {
	rest, isFileURL := strings.CutPrefix(target, "file:///")
	switch {
	case !isFileURL:
		return target
	case slashpath.IsAbsolute(rest):
		return rest
	default:
		return "/" + rest
	}
}

// isURL reports whether a target is an address, and not the path of a file.
func isURL(target string) bool {
	target = withoutFileScheme(target)
	if strings.HasPrefix(target, "//") || strings.HasPrefix(target, "www.") {
		return true
	}
	scheme, rest, hasColon := strings.Cut(target, ":")
	// One letter is a Windows drive, and a space follows the colon in prose.
	if !hasColon || len(scheme) < 2 || strings.HasPrefix(rest, " ") {
		return false
	}
	return strings.Trim(strings.ToLower(scheme), lowerCaseLetters+"0123456789+.-") == ""
}

// hasPlaceholder reports whether a target is a pattern for names, such as "logs/<date>.md".
func hasPlaceholder(target string) bool {
	if strings.ContainsAny(target, "<>*{}[]$…") {
		return true
	}
	stands := func(placeholder string) bool { return strings.Contains(target, placeholder) }
	return slices.ContainsFunc([]string{"...", "YYYY", "NNN", "XXX"}, stands)
}
