package action_test

import (
	"slices"
	"testing"

	"github.com/claude-memories/claude-memories/internal/action"
	"github.com/claude-memories/claude-memories/internal/shell"
)

func TestOfCommand(t *testing.T) {
	for script, want := range map[string]action.Action{
		"git -C app push -u origin fix":   action.Push,
		"git stash push":                  "",
		"git log --grep commit":           "",
		"git commit --help":               "",
		"git checkout -q -b fix":          action.Branch,
		"git checkout main":               "",
		"gh -R a/b pr create --fill":      action.PullRequest,
		"gh pr view 12":                   "",
		"uv run pytest -x":                action.Test,
		"pnpm --filter web run test:unit": action.Test,
		"go test ./...":                   action.Test,
		"go run ./cmd/test":               "",
		"make deploy-staging":             action.Deploy,
		"./scripts/deploy.sh":             action.Deploy,
		"cat scripts/deploy.sh":           "",
		"python manage.py makemigrations": action.Migrate,
		"npm publish --access public":     action.Release,
		`echo "git push"`:                 "",
	} {
		var got action.Action
		for _, command := range shell.Commands(script) {
			if performed, isKnown := action.OfCommand(command); isKnown {
				got = performed
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestRequestedBy(t *testing.T) {
	for prompt, want := range map[string][]action.Action{
		"commit and push":                 {action.Commit, action.Push},
		"create the PR":                   {action.PullRequest},
		"look at the PR":                  nil,
		"open PR #12":                     nil,
		"it was merged and deployed":      nil,
		"the pushover alert is too loud":  nil,
		"is that a good test? now run it": nil,
		"run the tests":                   {action.Test},
		"コミットしてPRを作って":                    {action.Commit, action.PullRequest},
		"закоммить это":                   {action.Commit},
		"배포해줘":                            {action.Deploy},
	} {
		if got := action.RequestedBy(prompt); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", prompt, got, want)
		}
	}
}

func TestOfEdit(t *testing.T) {
	for file, want := range map[string][]action.Action{
		"src/tax.go":             {action.WriteCode},
		"src/tax_test.go":        {action.WriteCode, action.Test},
		"src/contest.go":         {action.WriteCode},
		"web/Cart.tsx":           {action.WriteCode, action.WriteUI},
		"db/migrations/0042.sql": {action.Migrate},
		"README.md":              {action.WriteDocs},
		"package.json":           nil,
	} {
		if got := action.OfEdit(file); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
