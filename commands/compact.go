package commands

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

func (s *session) compactCommand() *cli.Command {
	var (
		limit  parse.Limit
		chosen format
	)
	return &cli.Command{
		Name:      "compact",
		Usage:     "print a patch that brings MEMORY.md under the load limit and loses nothing",
		ArgsUsage: "[PATH]",
		Description: described("Sections move word for word into files that MEMORY.md then links to.",
			"claude-memories compact | git apply"),
		Flags:  append(limitFlags(&limit), formatFlags(&chosen, formatDiff)...),
		Action: func(*cli.Context) error { return s.compact(limit, chosen) },
	}
}

func (s *session) compact(limit parse.Limit, chosen format) error {
	st, err := s.openOperand()
	if err != nil {
		return err
	}
	name := s.shown(st.place.Memory)
	compaction, err := suggest.Compact(st.Store, suggest.CompactOptions{Limit: limit})
	if err != nil {
		return fmt.Errorf("%s %w", name, err)
	}
	before, after := compaction.Before, compaction.After
	if len(compaction.Edits) == 0 {
		s.say("%s is at %.0f%% of the load limit, so there is nothing to move.", name, before.Percent())
	} else {
		s.say("The patch takes %s from %.0f%% of the load limit to %.0f%% (%s), and adds %s.", name, before.Percent(), after.Percent(),
			english.Count(after.Lines, "line"), english.Count(len(compaction.Edits)-1, "file"))
	}
	patch, err := s.drawWholePatch(proposal{st, compaction.Edits})
	if err != nil {
		return err
	}
	if chosen != formatJSON {
		return s.printPatch(patch)
	}
	type size struct {
		Lines int `json:"lines"`
		Chars int `json:"chars"`
	}
	return s.print(render.JSON(struct {
		Before  size   `json:"before"`
		After   size   `json:"after"`
		Patch   string `json:"patch"`
		ApplyIn string `json:"applyIn"`
	}{size{before.Lines, before.Chars}, size{after.Lines, after.Chars}, patch.text, s.shown(patch.folder)}))
}
