package golden

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
	const page = "../docs/rules.md"
	const marker = "<!-- The rest is generated from the rules' own doc strings: go test ./golden -update -->\n"
	var text strings.Builder
	head, _, _ := strings.Cut(read(t, page), marker)
	for _, rule := range validate.Rules() {
		fmt.Fprintf(&text, "\n### %s (%s)\n\n%s %s\n", rule.Code, rule.Severity, rule.Summary, rule.Doc)
	}
	wantPage(t, page, head+marker+text.String())
}

// captures returns the first group of every match of a pattern.
func captures(pattern, text string) []string {
	var groups []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func TestEveryCommandHasAnExampleAndEveryFlagIsInTheManual(t *testing.T) {
	p := newProject(t, nil)
	manual := read(t, "../docs/commands.md")
	commands := captures(`(?m)^   ([a-z]+)[ ,].*  `, p.must("", program, "--help"))
	commands = slices.DeleteFunc(commands, func(name string) bool { return name == "help" })
	if !slices.Contains(commands, "validate") {
		t.Fatalf("only %q are listed", commands)
	}
	for _, command := range commands {
		help := p.must("", program, command, "--help")
		wantIn(t, help, "Example:")
		for _, flag := range captures(`(?m)^   (--[a-z-]+)`, help) {
			if flag != "--help" && !strings.Contains(manual, "`"+flag) {
				t.Errorf("%s %s is not in the manual", command, flag)
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, page := range pages(t) {
		for _, link := range captures(`\]\(([^):]+)\)`, code.ReplaceAllString(read(t, page), "")) {
			file, anchor, _ := strings.Cut(link, "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchorsOf(read(t, target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

// anchorsOf returns the anchors that GitHub gives to a page's headings.
func anchorsOf(page string) []string {
	punctuation := regexp.MustCompile(`[^\w\- ]`)
	var anchors []string
	for _, heading := range captures(`(?m)^#+ (.*)`, page) {
		bare := punctuation.ReplaceAllString(strings.ToLower(heading), "")
		anchors = append(anchors, strings.ReplaceAll(bare, " ", "-"))
	}
	return anchors
}
