package commands

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
)

// A loadoutRun is the loadout command with its flags.
type loadoutRun struct {
	*invocation
	options index.SessionOptions
	out     string
}

func (inv *invocation) loadoutCommand() *cli.Command {
	r := &loadoutRun{invocation: inv}
	return &cli.Command{
		Name:      "loadout",
		Usage:     "print a DeltaMind snapshot as the kernel's session layer",
		ArgsUsage: "[SNAPSHOT|-]",
		Description: described(
			"The layer is JSON in either format. The kernel loads it from the file that AI_LOADOUT_SESSION names.",
			"claude-memories loadout --out .deltamind/layer.json --payloads .deltamind"),
		Flags: append([]cli.Flag{
			pathFlag("out", "write to `FILE`", &r.out),
			pathFlag("payloads", "write each entry's body into `DIR`", &r.options.Folder),
			budgetFlag("keep domain entries only while the layer fits `N` tokens", &r.options.Budget),
		}, formatFlags(new(format))...),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *loadoutRun) run() error {
	snapshot, err := r.readSnapshot()
	if err != nil {
		return err
	}
	r.options.Folder = filepath.ToSlash(r.options.Folder)
	layer := index.Session(snapshot, r.options)
	tokens := layer.Budget.AlwaysLoaded + layer.Budget.OnDemand
	if r.options.Budget != nil && tokens > *r.options.Budget {
		r.say("warning: the core entries, which always stay, take %s", english.Count(tokens, "token"))
	}
	files, err := r.filesToWrite(layer)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := file.write(file.text); err != nil {
			return err
		}
	}
	if !r.writesLayerToFile() {
		return r.print(render.JSON(layer))
	}
	r.say("Wrote %s: %s, %s.", r.out, english.Count(len(layer.Entries), "entry"), english.Count(tokens, "token"))
	return nil
}

func (r *loadoutRun) writesLayerToFile() bool {
	return r.out != "" && r.out != standardStream
}

// A pendingFile is an output that has been checked, with the text to write to it.
type pendingFile struct {
	output
	text string
}

// filesToWrite checks every file before any is written, so that a refusal leaves nothing half done.
func (r *loadoutRun) filesToWrite(layer index.Table) ([]pendingFile, error) {
	project := workspace.ProjectOf(r.workspace.Dir)
	var files []pendingFile
	if r.options.Folder != "" {
		for _, entry := range layer.Entries {
			file, err := r.payloadAt(r.workspace.Abs(entry.Path), project)
			if err != nil {
				return nil, err
			}
			files = append(files, pendingFile{output: file, text: entry.Body})
		}
	}
	if !r.writesLayerToFile() {
		return files, nil
	}
	file, err := r.outputAt(r.workspace.Abs(r.out), project)
	if err != nil {
		return nil, err
	}
	if _, err := file.oldTable(); err != nil {
		return nil, err
	}
	return append(files, pendingFile{output: file, text: render.JSON(layer)}), nil
}

// payloadAt refuses to write into a store, or over a file that a person wrote.
func (r *loadoutRun) payloadAt(path, project string) (output, error) {
	const advice = "name a folder of its own with --payloads, such as .deltamind"
	file, err := r.outputAt(path, project)
	if err != nil {
		return file, err
	}
	if place, inStore := workspace.StoreHolding(file.path); inStore {
		// A store takes no topics from a hidden folder.
		isHidden := strings.Contains("/"+diskpath.Rel(place.Folder(), file.path), "/.")
		if !isHidden {
			err := fmt.Errorf("%s would be part of a memory store, which is never written to", file.name)
			return file, hint.Add(err, advice)
		}
	}
	// A payload is a list with no final line feed, which an editor would have added.
	isPayload := strings.HasPrefix(file.old, "- ") && !strings.HasSuffix(file.old, "\n")
	if file.old != "" && !isPayload {
		return file, hint.Add(fmt.Errorf("%s exists, and is not a payload", file.name), advice)
	}
	return file, nil
}
