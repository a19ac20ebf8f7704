// Package shell finds the commands that a shell script would run. It runs nothing and expands nothing.
package shell

import (
	"errors"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

const (
	// maxScriptBytes bounds the parser's time and its depth of recursion.
	// Whatever lies beyond it is nearly always the text of a here-document.
	maxScriptBytes = 64 << 10
	// maxNesting bounds scripts within scripts, as in sh -c "sh -c '...'".
	maxNesting = 3
)

// Command is one simple command, without its assignments and redirections.
type Command struct {
	// Program is the name of the program, without its folder.
	Program string
	Args    []Word
}

// String returns the command's words with spaces between them. It is for reading, and is not quoted for a shell.
func (c Command) String() string {
	words := []string{c.Program}
	for _, arg := range c.Args {
		words = append(words, arg.Text)
	}
	return strings.Join(words, " ")
}

// Word is one argument of a command.
type Word struct {
	// Text is the argument without its quotes. An expansion such as $HOME is left as "$".
	Text string
	// Quoted is true if the argument starts with a quote.
	Quoted bool
}

// IsFlag reports whether the word is an option, such as -f or --force.
func (w Word) IsFlag() bool {
	return !w.Quoted && len(w.Text) > 1 && w.Text[0] == '-'
}

// Commands returns every simple command of a Bash script, in order. A command that
// runs another, as in "sudo make install", is followed by that other command.
//
// A script with a syntax error gives the commands that come before the error.
func Commands(script string) []Command {
	return commandsIn(script, maxNesting)
}

// One reads text that must be exactly one simple command.
// An error completes a sentence that starts with the text.
func One(text string) (Command, error) {
	file, err := parse(textfile.Head(text, maxScriptBytes))
	if failure, ok := errors.AsType[syntax.ParseError](err); ok {
		return Command{}, errors.New("is not valid shell: " + failure.Text)
	}
	if err != nil {
		return Command{}, errors.New("is not valid shell")
	}
	if len(file.Stmts) == 0 {
		return Command{}, errors.New("is empty")
	}
	statement := file.Stmts[0]
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if !isCall || len(file.Stmts) > 1 || len(statement.Redirs) > 0 {
		return Command{}, errors.New("is not one simple command")
	}
	if len(call.Args) == 0 {
		return Command{}, errors.New("names no program")
	}
	return commandOf(wordsOf(call)), nil
}

func commandsIn(script string, nesting int) []Command {
	file := parseUpToError(textfile.Head(script, maxScriptBytes))
	if file == nil {
		return nil
	}
	var commands []Command
	for node := range syntax.Preorder(file) {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 {
			continue
		}
		layers := commandOf(wordsOf(call)).Layers()
		commands = append(commands, layers...)
		inner, hasScript := layers[len(layers)-1].inlineScript()
		if hasScript && nesting > 0 {
			commands = append(commands, commandsIn(inner, nesting-1)...)
		}
	}
	return commands
}

func parse(script string) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(script), "")
}

// parseUpToError cuts a script at each syntax error until the rest is valid. The parser reports
// an unclosed quote or here-document where it opens, so the command that it belongs to is kept.
func parseUpToError(script string) *syntax.File {
	const maxCuts, maxMissingTokens = 6, 8
	parser := syntax.NewParser(syntax.Variant(syntax.LangBash), syntax.RecoverErrors(maxMissingTokens))
	for range maxCuts {
		file, err := parser.Parse(strings.NewReader(script), "")
		if err == nil {
			return file
		}
		script = script[:min(offsetOf(err), max(0, len(script)-1))]
	}
	return nil
}

func offsetOf(err error) int {
	if failure, ok := errors.AsType[syntax.ParseError](err); ok {
		return int(failure.Pos.Offset())
	}
	if failure, ok := errors.AsType[syntax.LangError](err); ok {
		return int(failure.Pos.Offset())
	}
	return 0
}

// commandOf takes the first word for the program.
func commandOf(words []Word) Command {
	program := path.Base(strings.ReplaceAll(words[0].Text, `\`, "/"))
	return Command{Program: strings.TrimSuffix(program, ".exe"), Args: words[1:]}
}

func wordsOf(call *syntax.CallExpr) []Word {
	words := make([]Word, len(call.Args))
	for i, arg := range call.Args {
		words[i].Text = textOf(arg.Parts)
		if len(arg.Parts) > 0 {
			words[i].Quoted = isQuote(arg.Parts[0])
		}
	}
	return words
}

func isQuote(part syntax.WordPart) bool {
	switch part.(type) {
	case *syntax.SglQuoted, *syntax.DblQuoted:
		return true
	default:
		return false
	}
}

func textOf(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(textOf(part.Parts))
		default:
			text.WriteString("$")
		}
	}
	return text.String()
}
