package english_test

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/english"
)

func TestNumber(t *testing.T) {
	numbers := map[int]string{0: "0", 999: "999", 1000: "1,000", 1234567: "1,234,567", -123: "-123", -1234: "-1,234"}
	for number, want := range numbers {
		got := english.Number(number)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCount(t *testing.T) {
	tests := []struct {
		count      int
		noun, want string
	}{
		{count: 0, noun: "topic", want: "0 topics"},
		{count: 1, noun: "entry", want: "1 entry"},
		{count: 2, noun: "entry", want: "2 entries"},
		{count: 2, noun: "day", want: "2 days"},
		{count: 2, noun: "branch", want: "2 branches"},
		{count: 2, noun: "hypothesis", want: "2 hypotheses"},
		{count: 2000, noun: "fix", want: "2,000 fixes"},
	}
	for _, test := range tests {
		got := english.Count(test.count, test.noun)
		if got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestList(t *testing.T) {
	lists := map[string]string{
		"":              "",
		"a":             "a",
		"a b":           "a or b",
		"a b c d e f":   "a, b, c, d, e or f",
		"a b c d e f g": "a, b, c, d, e or 2 more",
	}
	for items, want := range lists {
		got := english.List(strings.Fields(items), "or")
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
