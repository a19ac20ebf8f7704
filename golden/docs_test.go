package golden

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/validate"
)

func pages(t *testing.T) []string {
	t.Helper()
	found, err := filepath.Glob("../docs/*.md")
	if err != nil || len(found) == 0 {
		t.Fatal("there are no docs", err)
	}
	return append(found, "../README.md")
}

func wantPage(t *testing.T, page, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(read(t, page), want); diff != "" {
		t.Errorf("%s is out of date (-page +program):\n%s", page, diff)
	}
}

// Each page's console blocks are one shell session, in a repository that holds examples/.
func TestTheExamplesInTheDocsAreReal(t *testing.T) {
	need(t, "bash", "jq")
	console := regexp.MustCompile("(?ms)^```console\n.*?^```$")
	for _, page := range pages(t) {
		p := withExamples(t)
		p.commit()
		wantPage(t, page, console.ReplaceAllStringFunc(read(t, page), func(block string) string {
			session := []string{"```console\n"}
			for line := range strings.Lines(block) {
				if command, ok := strings.CutPrefix(line, "$ "); ok {
					output, _ := p.try("bash", "-c", strings.Replace(command, "go run .", program, 1))
					session = append(session, line, output)
				}
			}
			return strings.Join(session, "") + "```"
		}))
	}
}

func TestThePageOfRulesComesFromTheRules(t *testing.T) {
	const page, marker = "../docs/rules.md", "<!-- The rest is generated from the rules' own doc strings: go test ./golden -update -->\n"
	var text strings.Builder
	head, _, _ := strings.Cut(read(t, page), marker)
	for _, rule := range validate.Rules() {
		fmt.Fprintf(&text, "\n### %s (%s)\n\n%s %s\n", rule.Code, rule.Severity, rule.Summary, rule.Doc)
	}
	wantPage(t, page, head+marker+text.String())
}

func TestEveryCommandHasAnExampleAndEveryFlagIsInTheManual(t *testing.T) {
	p, manual := newProject(t, nil), read(t, "../docs/commands.md")
	listed := regexp.MustCompile(`(?m)^   ([a-z]+)[ ,].*  `).FindAllStringSubmatch(p.must("", program, "--help"), -1)
	if len(listed) < 13 {
		t.Fatalf("only %q are listed", listed)
	}
	for _, command := range listed[:13] {
		help := p.must("", program, command[1], "--help")
		wantIn(t, help, "Example:")
		for _, flag := range regexp.MustCompile(`(?m)^   (--[a-z-]+)`).FindAllStringSubmatch(help, -1) {
			if flag[1] != "--help" && !strings.Contains(manual, "`"+flag[1]) {
				t.Errorf("%s %s is not in the manual", command[1], flag[1])
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
