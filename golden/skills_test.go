package golden

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/claude-memories/claude-memories/internal/claudecode"
)

// A skillTest plays the agent's part in one skill.
type skillTest struct {
	// edits are what the agent writes in its copy of the store. Empty content deletes a file.
	edits map[string]string
	// wantPrinted maps part of a command to part of what that command must print.
	wantPrinted map[string]string
	// wantFiles maps a file of the store to part of its content at the end. Empty content means that it is gone.
	wantFiles map[string]string
}

const noteWithTriggers = `---
name: Releases
description: How a change ships
commands: ["git push"]
paths: ["migrations/**"]
keywords: ["release train"]
---

Ship behind a flag.
`

var skillStore = map[string]string{
	"MEMORY.md":   "- [Releases](releases.md) — how a change ships\n- [Launch plan](plan.md) — done\n",
	"releases.md": "Ship behind a flag.\n",
	"plan.md":     "All steps of the launch are done.\n",
}

var skillTests = map[string]skillTest{
	"remember": {
		wantPrinted: map[string]string{"--format diff": "+Never push to main; open a pull request"},
		wantFiles: map[string]string{
			"MEMORY.md": "(project_invoice-emails-go-queue.md)",
			"feedback_never-push-main-open-pull-request.md": `commands: ["git push"]`,
		},
	},
	"triggers": {
		edits: map[string]string{"releases.md": noteWithTriggers},
		wantPrinted: map[string]string{
			"--command 'git push": "releases.md",
			"--file":              "releases.md",
			"release train":       "releases.md",
		},
		wantFiles: map[string]string{"releases.md": noteWithTriggers},
	},
	"tidy": {
		edits:       map[string]string{"plan.md": "", "MEMORY.md": "- [Releases](releases.md) — shipping\n"},
		wantPrinted: map[string]string{"cat ": "-All steps of the launch are done."},
		wantFiles:   map[string]string{"plan.md": "", "MEMORY.md": "shipping"},
	},
}

func skillNames(t *testing.T) []string {
	t.Helper()
	folders, err := os.ReadDir("../skills")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, folder := range folders {
		names = append(names, folder.Name())
	}
	if !slices.Equal(names, slices.Sorted(maps.Keys(skillTests))) {
		t.Fatalf("the skills are %q, and each needs a test", names)
	}
	return names
}

func readSkill(t *testing.T, name string) string {
	t.Helper()
	return read(t, filepath.Join("../skills", name, "SKILL.md"))
}

// The keys and their limits are those of the Agent Skills specification.
func TestTheSkillsAreInTheAgentSkillsFormat(t *testing.T) {
	for _, name := range skillNames(t) {
		var frontmatter struct{ Name, Description, License, Compatibility string }
		header, _, _ := strings.Cut(readSkill(t, name), "\n---\n")
		decoder := yaml.NewDecoder(strings.NewReader(header))
		decoder.KnownFields(true)
		err := decoder.Decode(&frontmatter)
		if err != nil {
			t.Fatal(name, err)
		}
		fits := len(frontmatter.Description) <= 1024 && len(frontmatter.Compatibility) <= 500
		if frontmatter.Name != name || frontmatter.Description == "" || !fits {
			t.Errorf("%s has the frontmatter %+v", name, frontmatter)
		}
	}
}

func TestEveryCommandOfEachSkillWorks(t *testing.T) {
	need(t, "bash", "diff")
	for _, name := range skillNames(t) {
		t.Run(name+" in the repository", func(t *testing.T) {
			p := newProject(t, nil)
			followSkill(t, name, p, filepath.Join(p.dir, "memory"))
		})
		t.Run(name+" outside it", func(t *testing.T) {
			p := newProject(t, nil)
			config := filepath.Join(t.TempDir(), "with a space")
			p.env = append(p.env, "CLAUDE_CONFIG_DIR="+config)
			root := strings.TrimSpace(p.must("", "git", "rev-parse", "--show-toplevel"))
			slug := claudecode.Slug(root)
			followSkill(t, name, p, filepath.Join(config, "projects", slug, "memory"))
		})
	}
}

// A skillRun is one pass through a skill, on one store.
type skillRun struct {
	t       *testing.T
	project *project
	test    skillTest
	// store and draft are the folders that the skill calls STORE and DRAFT.
	store, draft string
	// offered collects the commands that were printed after "To apply:".
	offered []string
	// printed maps each command that was run to its output.
	printed map[string]string
}

// followSkill runs the commands of each of a skill's steps, as an agent would.
func followSkill(t *testing.T, name string, p *project, store string) {
	t.Helper()
	run := &skillRun{t: t, project: p, test: skillTests[name], store: store, printed: map[string]string{}}
	p.env = append(p.env, "TMPDIR="+t.TempDir())
	writeSkillFiles(t, store, skillStore)
	writeSkillFiles(t, p.dir, map[string]string{"README.md": "A shop.\n"})
	p.commit()

	for step := range strings.SplitSeq(readSkill(t, name), "\n## ") {
		title, _, _ := strings.Cut(step, "\n")
		if strings.HasSuffix(title, "Apply") {
			run.approve()
		}
		for _, command := range shellCommandsIn(t, step) {
			run.execute(command)
		}
	}
	run.checkOutcome()
}

// shellCommandsIn returns the lines of the shell blocks in text. A command anywhere else would not be run, so it fails.
func shellCommandsIn(t *testing.T, text string) []string {
	t.Helper()
	if strings.Contains(text, "`"+program+" ") {
		t.Errorf("a command stands outside a shell block:\n%s", text)
	}
	var commands []string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)\n```").FindAllStringSubmatch(text, -1) {
		commands = append(commands, strings.Split(block[1], "\n")...)
	}
	return commands
}

func (r *skillRun) execute(written string) {
	r.t.Helper()
	command := strings.NewReplacer("STORE", r.store, "DRAFT", r.draft).Replace(written)
	output, code := r.project.try("bash", "-o", "pipefail", "-c", command)
	wantCode := 0
	if strings.Contains(written, "diff -ruN") {
		wantCode = 1 // the folders differ
	}
	if code != wantCode {
		r.t.Fatalf("%s exits %d:\n%s", command, code, output)
	}
	r.printed[written] = output

	_, offer, isOffered := strings.Cut(output, "suggestion. To apply: ")
	switch {
	case isOffered:
		r.offered = append(r.offered, strings.TrimSpace(offer))
	case written == "mktemp -d":
		r.draft = strings.TrimSpace(output)
	case written == `cp -RL "STORE" "DRAFT/memory"`:
		writeSkillFiles(r.t, filepath.Join(r.draft, "memory"), r.test.edits)
	}
}

// approve checks that the store has not changed so far, and runs the commands that the program has offered.
func (r *skillRun) approve() {
	r.t.Helper()
	diff := cmp.Diff(skillStore, skillFilesIn(r.t, r.store))
	if diff != "" {
		r.t.Fatalf("the store changed before the user approved:\n%s", diff)
	}
	for _, command := range r.offered {
		r.project.must("", "bash", "-o", "pipefail", "-c", command)
	}
}

func (r *skillRun) checkOutcome() {
	r.t.Helper()
	for part, want := range r.test.wantPrinted {
		var output strings.Builder
		for command, printed := range r.printed {
			if strings.Contains(command, part) {
				output.WriteString(printed)
			}
		}
		wantIn(r.t, output.String(), want)
	}
	files := skillFilesIn(r.t, r.store)
	for name, want := range r.test.wantFiles {
		content, exists := files[name]
		if exists != (want != "") || !strings.Contains(content, want) {
			r.t.Errorf("%s should have %q, and the store is %q", name, want, files)
		}
	}
}

// writeSkillFiles writes files in a folder, and deletes those whose content is empty.
func writeSkillFiles(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	err := os.MkdirAll(folder, 0o700)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		path := filepath.Join(folder, name)
		if content == "" {
			err = os.Remove(path)
		} else {
			err = os.WriteFile(path, []byte(content), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func skillFilesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = read(t, filepath.Join(folder, entry.Name()))
	}
	return files
}
