package commands

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/render"
)

func (s *session) loadoutCommand() *cli.Command {
	var (
		out     string
		options index.SessionOptions
		ignored format
	)
	return &cli.Command{
		Name:      "loadout",
		Usage:     "print a DeltaMind snapshot as the kernel's session layer",
		ArgsUsage: "[SNAPSHOT|-]",
		Description: described("The layer is JSON in either format. The kernel loads it from the file that AI_LOADOUT_SESSION names.",
			"claude-memories loadout --out .deltamind/layer.json --payloads .deltamind"),
		Flags: append([]cli.Flag{
			pathFlag("out", "write to `FILE`", &out),
			pathFlag("payloads", "write each entry's body into `DIR`", &options.Folder),
			budgetFlag("keep domain entries only while the layer fits `N` tokens", &options.Budget),
		}, formatFlags(&ignored)...),
		Action: func(*cli.Context) error { return s.loadout(out, options) },
	}
}

func (s *session) loadout(out string, options index.SessionOptions) error {
	snapshot, err := s.readSnapshot()
	if err != nil {
		return err
	}
	options.Folder = filepath.ToSlash(options.Folder)
	layer := index.Session(snapshot, options)
	tokens := layer.Budget.AlwaysLoaded + layer.Budget.OnDemand
	if options.Budget != nil && tokens > *options.Budget {
		s.say("warning: the core entries, which always stay, take %s", english.Count(tokens, "token"))
	}

	// Every file is checked before any is written.
	var files []pendingFile
	if options.Folder != "" {
		if files, err = s.payloadFiles(layer); err != nil {
			return err
		}
	}
	toFile := out != "" && out != standardStream
	if toFile {
		file, err := s.outputAt(s.absolute(out), locate.ProjectOf(s.dir))
		if err == nil {
			_, err = file.table()
		}
		if err != nil {
			return err
		}
		files = append(files, pendingFile{file, render.JSON(layer)})
	}
	for _, file := range files {
		if err := file.write(file.text); err != nil {
			return err
		}
	}
	if !toFile {
		return s.print(render.JSON(layer))
	}
	s.say("Wrote %s: %s, %s.", out, english.Count(len(layer.Entries), "entry"), english.Count(tokens, "token"))
	return nil
}

type pendingFile struct {
	output
	text string
}

// payloadFiles refuses to write into a store, or over a file that a person wrote.
func (s *session) payloadFiles(layer index.Table) ([]pendingFile, error) {
	const hint = "name a folder of its own with --payloads, such as .deltamind"
	var files []pendingFile
	for _, entry := range layer.Entries {
		file, err := s.outputAt(s.absolute(entry.Path), locate.ProjectOf(s.dir))
		if err != nil {
			return nil, err
		}
		// A hidden folder holds no topics.
		if place, inFolder, _ := locate.Around(file.path); inFolder && !strings.Contains("/"+locate.Rel(filepath.Dir(place.Memory), file.path), "/.") {
			return nil, hinted(fmt.Errorf("%s would be part of a memory store, which is never written to", file.name), hint)
		}
		// A payload is a list with no final line feed, which an editor would have added.
		if file.old != "" && (!strings.HasPrefix(file.old, "- ") || strings.HasSuffix(file.old, "\n")) {
			return nil, hinted(fmt.Errorf("%s exists, and is not a payload", file.name), hint)
		}
		files = append(files, pendingFile{file, entry.Body})
	}
	return files, nil
}
