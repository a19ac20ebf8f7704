package commands

import (
	"path/filepath"
	"strings"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
)

// A proposal is edits to one store.
type proposal struct {
	store workspace.Store
	edits []parse.Edit
}

// patchFolder returns where a patch applies. Neither Git nor patch follows "..",
// so for a store outside the working directory that is the store's own folder.
func (inv *invocation) patchFolder(proposals ...proposal) string {
	var files []string
	for _, p := range proposals {
		for _, edit := range p.edits {
			files = append(files, p.store.Place.Memory, p.store.OnDisk(edit.Path))
		}
	}
	holdsAll := func(folder string) bool {
		for _, file := range files {
			if !diskpath.Within(folder, file) {
				return false
			}
		}
		return diskpath.IsFolder(folder)
	}
	if holdsAll(inv.workspace.Dir) {
		return inv.workspace.Dir
	}
	folder := filepath.Dir(files[0])
	for !holdsAll(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	return folder
}

// applyCommand returns the pipeline that applies what the running command prints when it is given extra.
func (inv *invocation) applyCommand(folder string, extra ...string) string {
	apply := "git apply"
	if folder != inv.workspace.Dir {
		apply = hint.Shell("git", "-C", inv.workspace.Shown(folder), "apply")
	}
	return inv.commandLine(extra...) + " | " + apply
}

// A drawnPatch is ready to print.
type drawnPatch struct {
	text, folder string
	// withheld is true if a file was left out.
	withheld bool
}

func (inv *invocation) drawPatch(proposals ...proposal) (drawnPatch, error) {
	drawn := drawnPatch{folder: inv.patchFolder(proposals...)}
	var text strings.Builder
	for _, p := range proposals {
		patch, err := render.Diff(sourceFrom(drawn.folder, p.store), p.edits)
		if err != nil {
			return drawn, err
		}
		text.WriteString(patch.Text)
		for _, path := range patch.Withheld {
			drawn.withheld = true
			inv.say("The patch for %s is withheld, because it would show a secret. Remove the secret first.", inv.workspace.Shown(p.store.OnDisk(path)))
		}
	}
	drawn.text = text.String()
	return drawn, nil
}

// printPatch says how to apply the patch, where that is not plain.
func (inv *invocation) printPatch(patch drawnPatch, extra ...string) error {
	if err := inv.printVerbatim(patch.text); err != nil {
		return err
	}
	if patch.text != "" && (patch.folder != inv.workspace.Dir || isTerminal(inv.stdout)) {
		inv.say("To apply: %s", inv.applyCommand(patch.folder, extra...))
	}
	return nil
}

// drawWholePatch fails if any part is withheld, for a patch whose parts depend on each other.
func (inv *invocation) drawWholePatch(p proposal) (drawnPatch, error) {
	patch, err := inv.drawPatch(p)
	if err == nil && patch.withheld {
		err = errCheckFailed
	}
	return patch, err
}

var asDiff = []string{"--format", string(formatDiff)}
