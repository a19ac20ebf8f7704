package golden

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

// neglectedStore is far past the load limit, and has orphans, a renamed file and frontmatter that needs quotes.
func neglectedStore() storetest.Files {
	files := storetest.Numbered(400, "a listed note")
	files["MEMORY.md"] += "- [Deploy](Deploy.md) — how to ship\n"
	files["deploy.md"] = "---\ndescription: rule: tag first\n---\nTag, then push.\n"
	for i := range 300 {
		files[fmt.Sprintf("orphan%d.md", i)] = fmt.Sprintf("Orphan %d.\n", i)
	}
	return files
}

// adoptAndCheck pipes `compact --fix` as the program says to, and checks that nothing is left to do.
func adoptAndCheck(t *testing.T, p *project) {
	t.Helper()
	output, _ := p.try(program, "compact", "--fix")
	command := program + " compact --fix | git apply"
	printed := regexp.MustCompile(`(?m)^To apply: (.*)`).FindStringSubmatch(output)
	if printed != nil {
		command = printed[1]
	}
	p.must("", "bash", "-c", command)

	wantIn(t, p.must("", program, "validate", "--strict"), "No problems")
	for _, args := range [][]string{{"compact"}, {"compact", "--fix"}, {"validate", "--format", "diff", "--notes"}} {
		patch := p.must("", program, args...)
		if patch != "" {
			t.Errorf("after %s, %v prints:\n%s", command, args, patch)
		}
	}
}

func TestOnePatchAdoptsAProjectsStore(t *testing.T) {
	need(t, "bash")
	for _, dir := range []string{".", "memory", "src"} {
		t.Run(dir, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, neglectedStore().With(storetest.Files{"../src/main.go": ""}))
			p.dir = filepath.Join(p.dir, dir)
			adoptAndCheck(t, p)
		})
	}
}

func TestOnePatchAdoptsClaudeCodesOwnStore(t *testing.T) {
	need(t, "bash")
	for name, repository := range map[string]string{
		"outside any repository":           "",
		"in a repository of dotfiles":      ".",
		"in a repository of its own files": ".claude",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, nil)
			home := homeOf(p)
			root, err := filepath.EvalSymlinks(p.dir)
			if err != nil {
				t.Fatal(err)
			}
			slug := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(root, "-")
			own := project{t: t, dir: filepath.Join(home, ".claude", "projects", slug), env: p.env}
			own.write(neglectedStore())
			if repository != "" {
				p.must("", "git", "init", "--quiet", filepath.Join(home, repository))
			}
			adoptAndCheck(t, p)

			left, err := os.ReadDir(p.dir)
			if err != nil || len(left) != 1 {
				t.Errorf("the project holds %v, want only .git (%v)", left, err)
			}
		})
	}
}

func homeOf(p *project) string {
	for _, variable := range p.env {
		home, isHome := strings.CutPrefix(variable, "HOME=")
		if isHome {
			return home
		}
	}
	return ""
}
