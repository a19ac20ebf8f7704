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

	places := r.placesFor(folder, paths[0])
	if r.isOutside(paths[0], places[0]) {
		target.Status = Outside
		return target
	}
	target.Status, target.node = Missing, filetree.Node{Path: r.likeliestPlace(places)}
	return target
}

// placesFor returns the paths in the project at which a target is looked for, in order.
func (r *reader) placesFor(folder, target string) []string {
	if !slashpath.IsAbsolute(target) {
		fromFolder, fromParent := path.Join(folder, target), path.Join(path.Dir(folder), target)
		return slices.Compact([]string{fromFolder, fromParent, path.Clean(target)})
	}
	if file, isInside := r.tree.Relative(target); isInside {
		return []string{file}
	}
	// On a site such as GitHub, a leading slash means the project's root.
	places := []string{path.Clean(strings.TrimLeft(target, "/"))}
	// The store's path on its author's machine must mean the same in every checkout.
	folderName := "/" + path.Base(r.Folder) + "/"
	if at := strings.LastIndex(target, folderName); r.Folder != "" && at >= 0 {
		places = append(places, path.Join(r.Folder, target[at+len(folderName):]))
	}
	return places
}

// isOutside reports whether a target that is not in the project may well exist somewhere else.
func (r *reader) isOutside(target, firstPlace string) bool {
	if filetree.LeavesProject(firstPlace) {
		return true
	}
	if _, isInside := r.tree.Relative(target); slashpath.IsAbsolute(target) && !isInside {
		return true
	}
	return r.isInCheckout(path.Clean(target))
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

func isURL(target string) bool {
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
