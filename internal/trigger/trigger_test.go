package trigger_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/shell"
	"github.com/claude-memories/claude-memories/internal/trigger"
)

func TestCommandMatches(t *testing.T) {
	for _, test := range []struct {
		trigger, script string
		want            bool
	}{
		{"git push", "git -C app push -u origin fix", true},
		{"git push", "git pull", false},
		{"git push", `git commit -m "push"`, false},
		{"git push", `echo "git push"`, false},
		{"git push:*", "git push origin", true},
		{"git push --force", "git push origin --force=true", true},
		{"git push --force", "git push origin", false},
		{"make seed db", "make db seed", false},
		{"pytest", "CI=1 uv run .venv/bin/pytest -x", true},
		{"uv run pytest", "pytest", true},
		{"sudo", "sudo ls", true},
		{"scripts/ship.sh", "bash ./scripts/ship.sh eu", true},
		{"git add docs", "git add ./docs/plan.md", true},
		{"git add docs", "git add docserver", false},
		{"rm *.db", "rm -f shop.db", true},
	} {
		command, err := trigger.ParseCommand(test.trigger)
		if err != nil {
			t.Fatal(test.trigger, err)
		}
		if got := slices.ContainsFunc(shell.Commands(test.script), command.Matches); got != test.want {
			t.Errorf("%q on %q: got %v", test.trigger, test.script, got)
		}
	}
}

func TestPathMatches(t *testing.T) {
	for _, test := range []struct {
		glob, file string
		want       bool
	}{
		{"src/billing/**", "src/billing/tax/rate.go", true},
		{"src/billing/", "src/billing/tax.go", true},
		{"src/billing", "src/billings.go", false},
		{"*.sql", "db/up.sql", true},
		{"/*.sql", "db/up.sql", false},
		{"./web/*.{ts,tsx}", "web/cart.tsx", true},
	} {
		path, err := trigger.ParsePath(test.glob)
		if err != nil {
			t.Fatal(test.glob, err)
		}
		if got := path.Matches(test.file); got != test.want {
			t.Errorf("%q on %q: got %v", test.glob, test.file, got)
		}
	}
}

func TestErrorsSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		" ":           "is empty",
		"make && ls":  "is not one simple command",
		`echo "x`:     "is not valid shell",
		"A=1":         "names no program",
		"$EDITOR fix": "plain name of a program",
	} {
		if _, err := trigger.ParseCommand(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the command %q gives %v, want %q", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"":                          "is empty",
		"../other/**":               "leaves the project",
		"~/notes":                   "leaves the project",
		"src/[a":                    "is not a valid glob",
		strings.Repeat("{a,b}", 40): "too many alternatives",
	} {
		if _, err := trigger.ParsePath(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the path %q gives %v, want %q", text, err, want)
		}
	}
}
