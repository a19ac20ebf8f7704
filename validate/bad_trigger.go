package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/trigger"
	"github.com/claude-memories/claude-memories/parse"
)

var badTrigger = Rule{
	Code:     "BAD_TRIGGER",
	Severity: Warning,
	Summary:  "A `commands`, `paths` or `pause` value in frontmatter cannot be used.",
	Doc: "These keys tell the hook when to show a note, and the hook skips a value that it cannot read. Each " +
		"item of `commands` must be one simple shell command, with no pipe or second command. Each item of `paths` " +
		"must be a valid glob inside the project. `pause` must be true or false, and needs at least one command or " +
		"path.",
	run: reportBadTriggers,
}

func reportBadTriggers(p *pass) {
	for _, topic := range p.store.Topics {
		reportBadCommands(p, topic.File)
		reportBadPaths(p, topic.File)
		reportBadTriggerValues(p, topic.File)
		reportIdlePause(p, topic.File)
	}
}

func reportBadCommands(p *pass, file *parse.File) {
	for i, command := range file.Frontmatter.Commands {
		_, err := trigger.ParseCommand(command)
		if err != nil {
			p.report(problem{
				file:    file,
				span:    file.Frontmatter.CommandSpans[i],
				subject: "commands:" + command,
				message: fmt.Sprintf("the command %.80q %v, so it never recalls this note", command, err),
				hint:    "give each item one program and its words, as in: commands: [git push, npm publish]",
			})
		}
	}
}

func reportBadPaths(p *pass, file *parse.File) {
	for i, glob := range file.Frontmatter.Paths {
		_, err := trigger.ParsePath(glob)
		if err != nil {
			p.report(problem{
				file:    file,
				span:    file.Frontmatter.PathSpans[i],
				subject: "paths:" + glob,
				message: fmt.Sprintf("the path %.80q %v, so it never recalls this note", glob, err),
				hint:    `write a glob from the project's root, as in: paths: ["src/billing/**"]`,
			})
		}
	}
}

// reportBadTriggerValues reports a key whose value has the wrong type.
func reportBadTriggerValues(p *pass, file *parse.File) {
	for _, flaw := range flawsToReport(file) {
		found := problem{file: file, span: flaw.Span, subject: flaw.Key}
		switch flaw.Kind {
		case parse.NotAList:
			found.message = flaw.Key + " is not a list of strings"
			found.hint = fmt.Sprintf(`write it as: %s: ["first", "second"]`, flaw.Key)
		case parse.NotTrueOrFalse:
			found.message = flaw.Key + " is neither true nor false, so it counts as false"
			found.hint = fmt.Sprintf("write %s: true, or remove it", flaw.Key)
		default:
			continue // Another rule reports this kind.
		}
		p.report(found)
	}
}

// reportIdlePause reports a pause with no trigger. If a trigger is there but cannot be read, that is the one finding.
func reportIdlePause(p *pass, file *parse.File) {
	declared := &file.Frontmatter
	if !declared.Pause || len(declared.Commands) > 0 || len(declared.Paths) > 0 {
		return
	}
	for _, flaw := range declared.Flaws {
		if flaw.Kind == parse.NotAList {
			return
		}
	}
	p.report(problem{
		file:    file,
		span:    declared.PauseSpan,
		subject: "pause",
		message: "pause has no effect, because the note declares no command or path",
		hint:    "add the calls to pause, as in: commands: [git push]",
	})
}
