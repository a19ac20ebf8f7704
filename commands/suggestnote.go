package commands

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

// noteFlags returns --note, and the flags that describe the note.
func (r *suggestRun) noteFlags() []cli.Flag {
	setKind := func(_ *cli.Context, typed string) error {
		r.note.Kind = parse.ItemKind(strings.ToLower(strings.TrimSpace(typed)))
		return nil
	}
	triggers := &r.note.Triggers
	return []cli.Flag{
		&cli.StringFlag{Name: "note", Usage: "save `TEXT` as a note", Destination: &r.note.Text},
		&cli.StringFlag{Name: "why", Usage: "give the `REASON` for the note", Destination: &r.note.Why},
		&cli.StringFlag{
			Name:        "kind",
			Usage:       "the note's `KIND`: rule, preference, decision, constraint, goal, task, fact or a memory type",
			DefaultText: `rule for "Never …" and the like, else decision`,
			Action:      setKind,
		},
		triggerFlag("command", "show the note when the agent runs `COMMAND`", &triggers.Commands),
		triggerFlag("path", "show the note when the agent edits a file that matches `GLOB`", &triggers.Paths),
		triggerFlag("keyword", "show the note when a prompt has `WORD`", &triggers.Keywords),
		switchFlag("pause", "stop the first such command or edit, so that the note is read before it", &triggers.Pause),
	}
}

// triggerFlag can be given several times, and collects its values.
func triggerFlag(name, usage string, values *[]string) cli.Flag {
	collect := func(_ *cli.Context, typed []string) error {
		*values = typed
		return nil
	}
	return &cli.StringSliceFlag{Name: name, Usage: usage, Action: collect}
}

func (r *suggestRun) runOnNote() error {
	err := r.checkOneNote()
	if err != nil {
		return err
	}
	// A first pass with no store reports a bad note before any trouble in finding the store.
	_, err = suggest.FromNote(r.note, nil)
	if err != nil {
		return err
	}
	store, err := r.openStore()
	if err != nil {
		return err
	}
	for i, glob := range r.note.Triggers.Paths {
		r.note.Triggers.Paths[i] = fromProjectRoot(store.Place.Project, glob)
	}
	advice, err := suggest.FromNote(r.note, store.Store)
	if err != nil {
		return err
	}
	if len(advice.Suggestions) == 0 {
		r.say("The store already says this, %s.", advice.Verdicts[0].Detail)
	}
	r.putFlagsOnOneLine()
	return r.printAdvice(store, advice)
}

// fromProjectRoot rewrites an absolute path in the project as a glob from the project's root. Agents know files by
// their absolute paths, and such a trigger would never fire. Any other glob is returned as it is.
func fromProjectRoot(project, glob string) string {
	if project == "" || !filepath.IsAbs(glob) {
		return glob
	}
	relative, err := filepath.Rel(project, glob)
	if err != nil || relative == "." || !filepath.IsLocal(relative) {
		return glob
	}
	if filepath.Dir(relative) == "." {
		return "/" + relative // without a slash, it would match in every folder
	}
	return filepath.ToSlash(relative)
}

// checkOneNote refuses a command line on which part of what the user typed would be dropped.
func (r *suggestRun) checkOneNote() error {
	if len(r.operands) > 0 {
		err := fmt.Errorf("--note takes the place of a snapshot, but %q was given too", r.operands[0])
		return hint.Add(err, "put a note of several words in quotes, and name a store with --memory")
	}
	given := map[string]int{}
	for _, flag := range r.flags {
		given[flag.name]++
	}
	for _, name := range []string{"note", "why", "kind"} {
		if given[name] > 1 {
			return hint.Add(fmt.Errorf("--%s was given more than once", name), "save one note at a time")
		}
	}
	return nil
}

// putFlagsOnOneLine joins the lines of a typed note, as saving it does, so that the command which we offer fits a line.
func (r *suggestRun) putFlagsOnOneLine() {
	for i, flag := range r.flags {
		if flag.name != "note" && flag.name != "why" {
			continue
		}
		words := make([]string, len(flag.words))
		for j, word := range flag.words {
			words[j] = sentence.OneLine(word)
		}
		r.flags[i].words = words
	}
}
