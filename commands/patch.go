package commands

import (
	"path/filepath"
	"strings"

	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
)

// A proposal is edits to one store.
type proposal struct {
	store store
	edits []parse.Edit
}

// patchFolder returns where a patch applies. Neither Git nor patch follows "..",
// so for a store outside the working directory that is the store's own folder.
func (s *session) patchFolder(proposals ...proposal) string {
	var files []string
	for _, p := range proposals {
		for _, edit := range p.edits {
			files = append(files, p.store.place.Memory, p.store.onDisk(edit.Path))
		}
	}
	holdsAll := func(folder string) bool {
		for _, file := range files {
			if !locate.Within(folder, file) {
				return false
			}
		}
		return locate.IsFolder(folder)
	}
	if holdsAll(s.dir) {
		return s.dir
	}
	folder := filepath.Dir(files[0])
	for !holdsAll(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	return folder
}

// applyCommand returns the pipeline that applies what the running command prints when it is given extra.
func (s *session) applyCommand(folder string, extra ...string) string {
	apply := "git apply"
	if folder != s.dir {
		apply = shellWords("git", "-C", s.shown(folder), "apply")
	}
	return s.commandLine(extra...) + " | " + apply
}

// A drawnPatch is ready to print.
type drawnPatch struct {
	text, folder string
	// withheld is true if a file was left out.
	withheld bool
}

func (s *session) drawPatch(proposals ...proposal) (drawnPatch, error) {
	drawn := drawnPatch{folder: s.patchFolder(proposals...)}
	var text strings.Builder
	for _, p := range proposals {
		patch, err := render.Diff(p.store.from(drawn.folder), p.edits)
		if err != nil {
			return drawn, err
		}
		text.WriteString(patch.Text)
		for _, path := range patch.Withheld {
			drawn.withheld = true
			s.say("The patch for %s is withheld, because it would show a secret. Remove the secret first.", s.shown(p.store.onDisk(path)))
		}
	}
	drawn.text = text.String()
	return drawn, nil
}

// printPatch says how to apply the patch, where that is not plain.
func (s *session) printPatch(patch drawnPatch, extra ...string) error {
	if err := s.printVerbatim(patch.text); err != nil {
		return err
	}
	if patch.text != "" && (patch.folder != s.dir || isTerminal(s.stdout)) {
		s.say("To apply: %s", s.applyCommand(patch.folder, extra...))
	}
	return nil
}

// drawWholePatch fails if any part is withheld, for a patch whose parts depend on each other.
func (s *session) drawWholePatch(p proposal) (drawnPatch, error) {
	patch, err := s.drawPatch(p)
	if err == nil && patch.withheld {
		err = errCheckFailed
	}
	return patch, err
}

var asDiff = []string{"--format", string(formatDiff)}
