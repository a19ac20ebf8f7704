package action

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/shell"
)

// commandsOf lists how each action is done. A command is a program, its first operands, and any flag that it must have.
var commandsOf = []struct {
	action   Action
	commands string
}{
	{Branch, "git checkout -b, git checkout -B, git switch -c, git switch --create, git worktree add, gt create"},
	{Stage, "git add"},
	{Commit, "git commit, jj commit, jj describe, hg commit, svn commit"},
	{Push, "git push, jj git push, hg push"},
	{PullRequest, "gh pr create, gh pr edit, gh pr ready, glab mr create, glab mr update, gt submit, tea pr create"},
	{Review, "gh pr review, gh pr comment, glab mr note, glab mr approve"},
	{Merge, "gh pr merge, glab mr merge, git merge --no-ff, git merge --squash"},
	{Rebase, "git rebase, git pull --rebase"},
	{FileIssue, "gh issue create, glab issue create"},
	{PickIssue, "gh issue list, gh issue view, gh issue develop, glab issue list, glab issue view"},
	{Test, "pytest, unittest, tox, jest, vitest, mocha, rspec, phpunit, pest, ctest, bats, gotestsum, " +
		"playwright test, cypress run, cargo nextest, xcodebuild test, node --test"},
	{Lint, "eslint, biome, oxlint, prettier, stylelint, ruff, black, flake8, pylint, golangci-lint, staticcheck, " +
		"gofmt, go vet, cargo clippy, rubocop, swiftlint, ktlint, shellcheck, pre-commit run"},
	{Deploy, "terraform apply, tofu apply, pulumi up, kubectl apply, kubectl rollout restart, helm upgrade, " +
		"helm install, ansible-playbook, cdk deploy, sam deploy, serverless deploy, fly deploy, flyctl deploy, " +
		"vercel deploy, vercel --prod, netlify deploy, wrangler deploy, firebase deploy, gcloud run deploy, " +
		"gcloud app deploy, railway up, kamal deploy, supabase functions deploy"},
	{Release, "gh release create, glab release create, git tag -a, git tag -s, twine upload, gem push, " +
		"goreleaser release, changeset publish, semantic-release"},
	{Migrate, "alembic upgrade, alembic revision, prisma migrate, drizzle-kit generate, drizzle-kit migrate, " +
		"drizzle-kit push, supabase migration, supabase db push, flyway, goose, dotnet ef migrations"},
	{AddPackage, "pnpm add, yarn add, bun add, uv add, poetry add, cargo add, go get, bundle add, composer require"},
}

// taskRunners take the name of a task, such as "test" or "deploy:staging", as their first operand.
var taskRunners = []string{
	"npm", "pnpm", "yarn", "bun", "deno", "turbo", "nx", "make", "just", "task", "mise", "rake", "rails", "mix",
	"go", "cargo", "swift", "dotnet", "flutter", "dart", "gradle", "gradlew", "mvn", "mvnw", "sbt", "bazel",
	"composer", "artisan", "manage.py",
}

// OfCommand returns the action that a simple command performs, if it is one that is known.
func OfCommand(command shell.Command) (Action, bool) {
	if performed, isKnown := ofProgram(command); isKnown {
		return performed, true
	}
	inner, startsAnother := startedBy(command)
	if !startsAnother {
		return "", false
	}
	layers := inner.Layers()
	return ofProgram(layers[len(layers)-1])
}

func ofProgram(command shell.Command) (Action, bool) {
	if command.HasFlag("--help", "--version") {
		return "", false
	}
	operands := command.Operands()
	for _, known := range commandsOf {
		for pattern := range strings.SplitSeq(known.commands, ", ") {
			if matches(pattern, command, operands) {
				return known.action, true
			}
		}
	}
	switch {
	case mergesBranch(command.Program, operands):
		return Merge, true
	case installsPackage(command, operands):
		return AddPackage, true
	}
	return ofTask(taskName(command.Program, operands))
}

// mergesBranch tells "git merge fix" from "git merge origin/main", which only catches up.
func mergesBranch(program string, operands []string) bool {
	if program != "git" || len(operands) < 2 || operands[0] != "merge" {
		return false
	}
	return !slices.Contains([]string{"main", "master", "develop", "dev", "trunk"}, path.Base(operands[1]))
}

// installsPackage tells "npm install left-pad" from "npm install", which adds nothing.
func installsPackage(command shell.Command, operands []string) bool {
	isInstaller := slices.Contains([]string{"npm", "pip", "pip3"}, command.Program)
	if !isInstaller || len(operands) < 2 || command.HasFlag("-r", "-e", "-g") {
		return false
	}
	return operands[0] == "install" || operands[0] == "i"
}

// startedBy returns the command in "pnpm vitest", "php artisan test" or "docker compose exec app pytest".
// Package shell does not take these for wrappers, since a trigger that names one means that one only.
func startedBy(command shell.Command) (shell.Command, bool) {
	position := 0 // of the inner program, among the operands
	switch command.Program {
	case "pnpm", "yarn", "bun", "php", "rtk":
	case "docker", "docker-compose", "podman":
		runsCommand := func(word string) bool { return word == "exec" || word == "run" }
		position = slices.IndexFunc(command.Operands(), runsCommand)
		if position < 0 {
			return shell.Command{}, false
		}
		position += 2 // the container's name comes first
	default:
		return shell.Command{}, false
	}
	return command.FromOperand(position)
}

func matches(pattern string, command shell.Command, operands []string) bool {
	program, rest, _ := strings.Cut(pattern, " ")
	if program != command.Program {
		return false
	}
	for word := range strings.FieldsSeq(rest) {
		switch {
		case strings.HasPrefix(word, "-"):
			return command.HasFlag(word)
		case len(operands) == 0 || operands[0] != word:
			return false
		}
		operands = operands[1:]
	}
	return true
}

// taskName returns the task that a runner is given, or the name of a script such as deploy.sh.
func taskName(program string, operands []string) string {
	if !slices.Contains(taskRunners, program) {
		if path.Ext(program) == ".sh" {
			return strings.TrimSuffix(program, ".sh")
		}
		return ""
	}
	if len(operands) > 1 && slices.Contains([]string{"run", "clean"}, operands[0]) { // as in "mvn clean test"
		operands = operands[1:]
	}
	if len(operands) == 0 || strings.ContainsAny(operands[0], "./") { // "go run ./cmd/test" names no task
		return ""
	}
	return operands[0]
}

func ofTask(name string) (Action, bool) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(":-_", r) }
	for word := range strings.FieldsFuncSeq(name, isSeparator) {
		switch word {
		case "test", "tests", "e2e":
			return Test, true
		case "lint", "format", "fmt":
			return Lint, true
		case "deploy":
			return Deploy, true
		case "release", "publish":
			return Release, true
		case "migrate", "migration", "makemigrations":
			return Migrate, true
		}
	}
	return "", false
}

// IsDoneBy reports whether a command is no more than a way to perform the action.
// That is true of "git push", and not of "git push --force", which is only some pushes.
func (a Action) IsDoneBy(command shell.Command) bool {
	return slices.Contains(a.commands(), command.String())
}

// IsQuotedIn reports whether a text has one of the commands that perform the action.
func (a Action) IsQuotedIn(text string) bool {
	return slices.ContainsFunc(a.commands(), func(command string) bool {
		return strings.Contains(text, "`"+command)
	})
}

func (a Action) commands() []string {
	for _, known := range commandsOf {
		if known.action == a {
			return strings.Split(known.commands, ", ")
		}
	}
	return nil
}
