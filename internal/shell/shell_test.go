package shell_test

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/shell"
)

func spell(commands []shell.Command) string {
	var lines []string
	for _, command := range commands {
		lines = append(lines, command.String())
	}
	return strings.Join(lines, "; ")
}

func TestCommands(t *testing.T) {
	for _, test := range []struct{ name, script, want string }{
		{"a list and a pipe", "cd app && make test | tail -3", "cd app; make test; tail -3"},
		{"assignments and redirections", "DB=test ./bin/migrate up 2>&1 >log", "migrate up"},
		{"a substitution", `echo "at $(git rev-parse HEAD)"`, "echo at $; git rev-parse HEAD"},
		{"a loop", "for f in a b; do gofmt -l $f; done", "gofmt -l $"},
		{"a here-document", "cat <<EOF\nmake deploy\nEOF", "cat"},
		{"a comment", "ls # then make deploy", "ls"},
		{"wrappers", "sudo -u web uv run pytest", "sudo -u web uv run pytest; uv run pytest; pytest"},
		{"a duration", "timeout 30 go test", "timeout 30 go test; go test"},
		{"a version", "npx -y prettier@3 .", "npx -y prettier@3 .; prettier ."},
		{"a module", "python3 -m pytest -c x", "python3 -m pytest -c x; pytest -c x"},
		{"a script", "bash scripts/ship.sh", "bash scripts/ship.sh; ship.sh"},
		{"inline code", `python -c "import os"`, "python -c import os"},
		{"an inline script", `sh -lc 'git push'`, "sh -lc git push; git push"},
		{"a look-up", "command -v tofu", "command -v tofu"},
		{"an unclosed quote", `git add . && git commit -m "fix the`, "git add .; git commit -m fix the"},
		{"an unclosed here-document", "git commit -m \"$(cat <<'EOF'\nFix it", "git commit -m $; cat"},
		{"an error later on", "git push; )", "git push"},
		{"nothing", "", ""},
	} {
		if got := spell(shell.Commands(test.script)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestDeepNestingEnds(t *testing.T) {
	for _, opening := range []string{"(", "$(", "{ ", "`", "sudo "} {
		if got := shell.Commands("ls; " + strings.Repeat(opening, 100_000)); len(got) > 100_000 {
			t.Errorf("%q gives %d commands", opening, len(got))
		}
	}
}

func FuzzCommands(f *testing.F) {
	f.Add("sudo -u web sh -c 'git commit -m \"$(cat <<EOF\nx")
	f.Fuzz(func(t *testing.T, script string) {
		for _, command := range shell.Commands(script) {
			if len(command.Program) > 1 && strings.Contains(command.Program, "/") {
				t.Errorf("the program %q has a folder", command.Program)
			}
		}
	})
}
