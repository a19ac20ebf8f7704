package commands

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
)

// isTerminal reports whether a reader or a writer is a terminal.
func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// terminal returns the renderer for text on standard output.
func (inv *invocation) terminal() render.Terminal {
	wantsColor := inv.getenv("NO_COLOR") == "" && inv.getenv("TERM") != "dumb"
	return render.Terminal{Color: wantsColor && isTerminal(inv.stdout)}
}

// print writes a result to standard output. It is no error if the reader has gone away, as `head` does.
func (inv *invocation) print(text string) error {
	const windowsClosedPipe = syscall.Errno(232)
	_, err := io.WriteString(inv.stdout, text)
	if err == nil || errors.Is(err, syscall.EPIPE) || errors.Is(err, windowsClosedPipe) {
		return nil
	}
	return fmt.Errorf("standard output cannot be written: %w", diskpath.Cause(err))
}

// conclude prints the result of a check, and makes the command exit 1 if the check failed.
func (inv *invocation) conclude(result string, failed bool) error {
	if err := inv.print(result); err != nil {
		return err
	}
	if failed {
		return errCheckFailed
	}
	return nil
}

// printVerbatim writes a patch or a file byte for byte. Only for a terminal does it replace control characters.
func (inv *invocation) printVerbatim(text string) error {
	if isTerminal(inv.stdout) {
		text = terminal.Lines(text)
	}
	return inv.print(text)
}

// say writes one line to standard error, with secrets and control characters masked.
func (inv *invocation) say(format string, values ...any) {
	inv.sayLines(terminal.Line(secret.Hide(fmt.Sprintf(format, values...))) + "\n")
}

// sayLines writes text that package render has already made safe to standard error.
func (inv *invocation) sayLines(text string) {
	_, _ = io.WriteString(inv.stderr, text) // there is nowhere left to report a failure
}

func (inv *invocation) sayNotices(notices []workspace.Notice) {
	for _, notice := range notices {
		inv.say("%s", notice)
	}
}

func (inv *invocation) reportError(err error) {
	inv.say("%s: %v", programName, err)
	advice, hasHint := hint.Of(err)
	if !hasHint {
		return
	}
	label := "hint:"
	for line := range strings.SplitSeq(advice, "\n") {
		inv.say("%s %s", label, line)
		label = "     "
	}
}
