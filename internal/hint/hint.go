// Package hint attaches advice to an error, so that a message can say both what
// went wrong and what to type next.
package hint

import (
	"errors"
	"fmt"
	"strings"
)

type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }

// Add returns err with a hint, which may have several lines. The error's own text does not change.
func Add(err error, format string, values ...any) error {
	return hintedError{error: err, hint: fmt.Sprintf(format, values...)}
}

// Of returns the hint that was last added to err, if it has one.
func Of(err error) (string, bool) {
	hinted, ok := errors.AsType[hintedError](err)
	return hinted.hint, ok
}

// Shell joins words into a command line that a POSIX shell splits into the same words.
func Shell(words ...string) string {
	const needNoQuotes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.Trim(word, needNoQuotes) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
