package suggest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/trigger"
	"github.com/claude-memories/claude-memories/parse"
)

// When says when the hook shows a note to an agent. Each field becomes the frontmatter key of the same name.
type When struct {
	// Commands are the starts of shell commands, such as "git push".
	Commands []string
	// Paths are globs, such as "migrations/**", for the files that the agent edits.
	Paths []string
	// Keywords are words or phrases of a prompt.
	Keywords []string
	// Pause stops the first tool call that a command or a path matches, so that the agent reads the note first.
	Pause bool
}

// A triggerList is one of the lists of [When].
type triggerList struct {
	// key is its name in frontmatter, and noun that of one value in a message.
	key, noun string
	values    []string
	// check returns an error that completes a sentence which starts with the value.
	check func(value string) error
}

func (w When) lists() []triggerList {
	return []triggerList{
		{key: "commands", noun: "command", values: tidied(w.Commands), check: checkCommand},
		{key: "paths", noun: "path", values: tidied(w.Paths), check: checkPath},
		{key: "keywords", noun: "keyword", values: tidied(w.Keywords), check: checkKeyword},
	}
}

// tidied returns values without repeats, and without the spaces around each.
func tidied(values []string) []string {
	var distinct []string
	for _, value := range values {
		value = strings.TrimSpace(value)
		if !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return distinct
}

func checkCommand(text string) error {
	_, err := trigger.ParseCommand(text)
	return err
}

func checkPath(text string) error {
	_, err := trigger.ParsePath(text)
	return err
}

func checkKeyword(text string) error {
	if len(sentence.Words(text)) == 0 {
		return errors.New("has no letter or digit")
	}
	return nil
}

// haveAction reports whether any trigger fires on a tool call.
func (w When) haveAction() bool {
	return len(w.Commands) > 0 || len(w.Paths) > 0
}

func (w When) check() error {
	if w.Pause && !w.haveAction() {
		err := errors.New("the note has no command or path at which to pause")
		return hint.Add(err, "give it one, or leave out the pause")
	}
	for _, list := range w.lists() {
		for _, value := range list.values {
			// This comes first, because the next error quotes the value.
			err := checkText("a "+list.noun+" of the note", value)
			if err != nil {
				return err
			}
			err = list.check(value)
			if err != nil {
				return fmt.Errorf("the %s %q %w", list.noun, value, err)
			}
		}
	}
	return nil
}

// frontmatterLines returns a line of YAML for each field that is set.
func (w When) frontmatterLines() string {
	var lines strings.Builder
	for _, list := range w.lists() {
		if len(list.values) == 0 {
			continue
		}
		quoted := make([]string, len(list.values))
		for i, value := range list.values {
			quoted[i] = plainyaml.Quote(value)
		}
		lines.WriteString(list.key + ": [" + strings.Join(quoted, ", ") + "]\n")
	}
	if w.Pause {
		lines.WriteString("pause: true\n")
	}
	return lines.String()
}

// remarkOn continues a sentence about a file that already has the note, if that file lacks any of the triggers.
// They are not added to it, because it may be about much more than this note.
func (w When) remarkOn(file *parse.File) string {
	if w.areDeclaredBy(file) {
		return ""
	}
	return "; its frontmatter lacks these triggers, so add them by hand"
}

// areDeclaredBy reports whether a file's frontmatter has every one of the triggers.
func (w When) areDeclaredBy(file *parse.File) bool {
	declared := file.Frontmatter
	if w.Pause && !declared.Pause {
		return false
	}
	return includesAll(declared.Commands, w.Commands) &&
		includesAll(declared.Paths, w.Paths) &&
		includesAll(declared.Keywords, w.Keywords)
}

func includesAll(declared, wanted []string) bool {
	for _, value := range tidied(wanted) {
		isDeclared := slices.ContainsFunc(declared, func(other string) bool { return strings.EqualFold(other, value) })
		if !isDeclared {
			return false
		}
	}
	return true
}
