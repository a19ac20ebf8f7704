package action_test

import (
	"slices"
	"testing"

	"github.com/claude-memories/claude-memories/internal/action"
	"github.com/claude-memories/claude-memories/internal/shell"
)

func TestOfCommand(t *testing.T) {
	for script, want := range map[string]action.Action{
		"git -C app push -u origin fix":     action.Push,
		"git stash push":                    "",
		"git log --grep commit":             "",
		"git commit --help":                 "",
		"git checkout -q -b fix":            action.Branch,
		"git checkout main":                 "",
		"gh -R a/b pr create --fill":        action.PullRequest,
		"gh pr view 12":                     "",
		"uv run pytest -x":                  action.Test,
		"pnpm --filter web run test:unit":   action.Test,
		"go test ./...":                     action.Test,
		"go run ./cmd/test":                 "",
		"make deploy-staging":               action.Deploy,
		"./scripts/deploy.sh":               action.Deploy,
		"cat scripts/deploy.sh":             "",
		"python manage.py makemigrations":   action.Migrate,
		"npm publish --access public":       action.Release,
		"pnpm vitest run":                   action.Test,
		"yarn prisma migrate dev":           action.Migrate,
		"php artisan migrate":               action.Migrate,
		"mvn clean test":                    action.Test,
		"docker compose exec -T app pytest": action.Test,
		"docker compose up test":            "",
		"docker exec":                       "",
		"git merge fix/tax":                 action.Merge,
		"git merge origin/main":             "",
		"npm install -D left-pad":           action.AddPackage,
		"npm install":                       "",
		"pip install -r requirements.txt":   "",
		`echo "git push"`:                   "",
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
		"push the push notification fix":  {action.Push},
		"file an issue for it.":           {action.FileIssue},
		"use parallel agents":             {action.Delegate},
		"提交并推送":                           {action.Commit, action.Push},
		"跑一下測試":                           {action.Test},
		"прогони тесты":                   {action.Test},
		"abre o PR":                       {action.PullRequest},
		"배포해줘":                            {action.Deploy},
	} {
		if got := action.RequestedBy(prompt); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", prompt, got, want)
		}
	}
}

func TestAWordInAnotherSenseAsksForNothing(t *testing.T) {
	for _, prompt := range []string{
		"add a push notification", "use merge sort here", "release the lock earlier", "what broke in the last commit?",
		"make it stop, the issue is in this file", "a critical issue", "list the agents on the dashboard",
		"why does items.push(x) fail?", "rename merge_rows", "what is this?\n```\ngit push\n```",
		"点击提交按钮没反应", "推送通知收不到", "合并单元格", "用户发布文章",
		"プッシュ通知が届かない", "マージンを広げて", "プレビューを直して", "画面遷移を追加して",
		"푸시 알림이 안 와", "나머지도 해줘", "пуш-уведомления не приходят", "пушистый кот",
		"cria um botão pr mim", "o teste do rodapé",
	} {
		if got := action.RequestedBy(prompt); got != nil {
			t.Errorf("%s: got %q", prompt, got)
		}
	}
}

func TestIsGuideTitle(t *testing.T) {
	for title, want := range map[string]bool{
		"Commit conventions":  true,
		"Pull requests":       true,
		"Testing & linting":   true,
		"テストの実行方法":            true,
		"Fluxo de deploy":     true,
		"Flaky checkout test": false,
		"支付接口测试报告":            false,
	} {
		if got := action.IsGuideTitle(action.NewText(title)); got != want {
			t.Errorf("%s: got %v", title, got)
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
