package parse

import (
	"html"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

// splitAnchor separates "deploy.md#top". In "c#.md" the mark is part of the name.
func splitAnchor(written string) (file, anchor string) {
	file, anchor, _ = strings.Cut(written, "#")
	if !markdown.HasExtension(file) && markdown.HasExtension(written) {
		return written, ""
	}
	if path, _, queried := strings.Cut(file, "?"); queried && markdown.HasExtension(path) {
		file = path
	}
	return file, anchor
}

// readings returns the paths that a written target may mean, likeliest first.
func readings(written string) []string {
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
	scheme, rest, found := strings.Cut(target, ":")
	isScheme := found && !strings.HasPrefix(rest, " ") && len(scheme) > 1 && strings.Trim(strings.ToLower(scheme), "abcdefghijklmnopqrstuvwxyz0123456789+.-") == ""
	return isScheme || strings.HasPrefix(target, "//") || strings.HasPrefix(target, "www.")
}

func hasPlaceholder(target string) bool {
	return strings.ContainsAny(target, "<>*{}[]$…") ||
		slices.ContainsFunc([]string{"...", "YYYY", "NNN", "XXX"}, func(mark string) bool { return strings.Contains(target, mark) })
}

// locate finds what a target names, as seen from a file in folder. For a
// missing file, the node's path is where it would be.
func (r *reader) locate(folder, written string) (node, ReferenceStatus) {
	// Nearly every target is the plain path of a file that has been read.
	if known := r.files[join(folder, written)]; known != nil && known.Path == known.realPath {
		return node{path: known.Path, realPath: known.Path}, Found
	}
	paths := readings(written)
	for _, target := range paths {
		for _, candidate := range r.places(folder, target) {
			if leavesProject(candidate) {
				continue
			}
			if found := r.tree.find(candidate); !found.missing() {
				return found, Found
			}
		}
	}
	places := r.places(folder, paths[0])
	if _, inside := r.tree.relative(paths[0]); isAbsolute(paths[0]) && !inside || leavesProject(places[0]) {
		return node{}, Outside
	}
	if inCheckout := path.Clean(paths[0]); r.checkout != nil && !leavesProject(inCheckout) && !r.checkout.find(inCheckout).missing() {
		return node{}, Outside
	}
	for _, place := range places {
		if !leavesProject(place) && r.tree.find(path.Dir(place)).isFolder() {
			return node{path: place}, Missing
		}
	}
	return node{path: places[0]}, Missing
}

// places returns where a target is looked for, in order.
func (r *reader) places(folder, target string) []string {
	if !isAbsolute(target) {
		return slices.Compact([]string{path.Join(folder, target), path.Join(path.Dir(folder), target), path.Clean(target)})
	}
	if inside, ok := r.tree.relative(target); ok {
		return []string{inside}
	}
	// On a code host, a leading slash means the project's root.
	places := []string{path.Clean(strings.TrimLeft(target, "/"))}
	// The path of this store on its author's machine must mean the same in every checkout.
	marker := "/" + path.Base(r.Folder) + "/"
	if at := strings.LastIndex(target, marker); r.Folder != "" && at >= 0 {
		places = append(places, path.Join(r.Folder, target[at+len(marker):]))
	}
	return places
}
