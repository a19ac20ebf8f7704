package commands

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
)

// asDiff is the flag that makes a command print its patch.
var asDiff = []string{"--format", string(formatDiff)}

// A proposal is a set of edits to one store.
type proposal struct {
	store workspace.Store
	edits []parse.Edit
}

// A drawnPatch is ready to print.
type drawnPatch struct {
	text string
	// folder is where the patch applies. Its paths start there.
	folder string
	// withheld is true if a file was left out, because its changes would show a secret.
	withheld bool
}

// drawPatch draws one patch for all the proposals, and names each file that it has to leave out.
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
			inv.say("The patch for %s is withheld, because it would show a secret. Remove the secret first.",
				inv.workspace.Shown(p.store.OnDisk(path)))
		}
	}
	drawn.text = text.String()
	return drawn, nil
}

// drawWholePatch is drawPatch for edits that depend on each other. It fails if any of them is withheld.
func (inv *invocation) drawWholePatch(p proposal) (drawnPatch, error) {
	patch, err := inv.drawPatch(p)
	if err == nil && patch.withheld {
		return patch, errCheckFailed
	}
	return patch, err
}

// printPatch prints a patch. It also says how to apply it, if a person is reading or a plain "git apply" would not do.
// The extra flags are those that make the running command print the patch.
func (inv *invocation) printPatch(patch drawnPatch, extra ...string) error {
	if err := inv.printVerbatim(patch.text); err != nil {
		return err
	}
	needsAdvice := patch.folder != inv.workspace.Dir || isTerminal(inv.stdout)
	if patch.text != "" && needsAdvice {
		inv.say("To apply: %s", inv.applyCommand(patch.folder, extra...))
	}
	return nil
}

// patchFolder returns where a patch applies: the working directory, if that holds every file. Neither Git nor patch
// follows "..", so otherwise it is the nearest folder that does.
func (inv *invocation) patchFolder(proposals ...proposal) string {
	var files []string
	for _, p := range proposals {
		for _, edit := range p.edits {
			files = append(files, p.store.Place.Memory, p.store.OnDisk(edit.Path))
		}
	}
	if holdsAll(inv.workspace.Dir, files) || len(files) == 0 {
		return inv.workspace.Dir
	}
	folder := filepath.Dir(files[0])
	for !holdsAll(folder, files) && !diskpath.IsTop(folder) {
		folder = filepath.Dir(folder)
	}
	return folder
}

// holdsAll reports whether folder exists, and each of files lies below it.
func holdsAll(folder string, files []string) bool {
	isElsewhere := func(file string) bool { return !diskpath.Within(folder, file) }
	return !slices.ContainsFunc(files, isElsewhere) && diskpath.IsFolder(folder)
}

// applyCommand returns the pipeline that applies, in folder, what the running command prints when it is given extra.
func (inv *invocation) applyCommand(folder string, extra ...string) string {
	words := []string{"git"}
	if folder != inv.workspace.Dir {
		words = append(words, "-C", inv.workspace.Typed(folder))
	}
	words = append(words, "apply")
	// There Git guesses whether the paths start at its root, and a wrong guess patches another file.
	if isBelowRepositoryRoot(folder) {
		words = append(words, "-p1")
	}
	return inv.commandLine(extra...) + " | " + hint.Shell(words...)
}

// isBelowRepositoryRoot counts any repository, such as one of dotfiles that happens to hold the home folder.
func isBelowRepositoryRoot(folder string) bool {
	for above := folder; ; above = filepath.Dir(above) {
		if diskpath.Exists(filepath.Join(above, ".git")) {
			return above != folder
		}
		if diskpath.IsTop(above) {
			return false
		}
	}
}
