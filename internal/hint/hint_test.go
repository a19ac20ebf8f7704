package hint_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/claude-memories/claude-memories/internal/hint"
)

func TestAHintSurvivesWrappingAndLeavesTheErrorAsItWas(t *testing.T) {
	cause := errors.New("it is broken")
	err := fmt.Errorf("index.json: %w", hint.Add(cause, "run %s", "index"))
	advice, hasHint := hint.Of(err)
	if !hasHint || advice != "run index" || !errors.Is(err, cause) || err.Error() != "index.json: it is broken" {
		t.Errorf("got %v, with the hint %q", err, advice)
	}
	if _, hasHint := hint.Of(cause); hasHint {
		t.Error("a plain error has a hint")
	}
}

func TestShellQuotesOnlyWhatNeedsIt(t *testing.T) {
	got := hint.Shell("mv", "--to=a/b.md", "", "two words", "it's", "a$HOME.b", "~")
	if want := `mv --to=a/b.md '' 'two words' 'it'\''s' 'a$HOME.b' '~'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
