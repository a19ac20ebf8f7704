package golden

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/claude-memories/claude-memories/internal/gittest"
)

// A historyWriter makes up a project's history, as input for "git fast-import".
type historyWriter struct {
	script strings.Builder
	random *rand.Rand
	// paths holds where each source file is now.
	paths   []string
	commits int
}

func (h *historyWriter) startCommit() {
	h.commits++
	fmt.Fprintf(&h.script, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\ndata 6\nChange\n",
		1_700_000_000+h.commits*60)
}

func (h *historyWriter) put(path, content string) {
	fmt.Fprintf(&h.script, "M 100644 inline %s\ndata %d\n%s\n", path, len(content), content)
}

func generatedSource(file, version int) string {
	return fmt.Sprintf("package p\n\nfunc HandleJob%d(version%d int) {}\n", file, version) +
		numberedLines(fmt.Sprint("// Job ", file, ", step"), 30)
}

// putNote writes a note that names ten files and their functions. The first note names the first ten files.
func (h *historyWriter) putNote(note int) string {
	var text strings.Builder
	for file := note * 10; file < note*10+10; file++ {
		fmt.Fprintf(&text, "- `HandleJob%d` in `%s` runs that job.\n", file, h.paths[file])
	}
	h.put(fmt.Sprintf("memory/n%d.md", note), text.String())
	return text.String()
}

// generatedHistory returns a repository with 10,000 files and 200 notes. Each commit edits three files.
// One in ten also renames a file, one in twenty replaces a file, and one in ten adds a line to a note.
func generatedHistory(b *testing.B, commits int) (*gittest.Repository, []string) {
	b.Helper()
	const files, notes = 10_000, 200
	h := &historyWriter{random: rand.New(rand.NewPCG(1, 1))}
	h.startCommit()
	for file := range files {
		h.paths = append(h.paths, fmt.Sprintf("src/area%d/part%d/job%d.go", file%20, file/20%20, file))
		h.put(h.paths[file], generatedSource(file, 0))
	}
	var memory strings.Builder
	texts := make([]string, notes)
	for note := range notes {
		texts[note] = h.putNote(note)
		fmt.Fprintf(&memory, "[N%d](n%[1]d.md) ", note)
	}
	h.put("memory/MEMORY.md", memory.String())
	for commit := 1; commit < commits; commit++ {
		h.startCommit()
		h.changeCode(commit)
		if commit%10 == 3 {
			note := h.random.IntN(notes)
			texts[note] += fmt.Sprintln("- Learned in round", commit)
			h.put(fmt.Sprintf("memory/n%d.md", note), texts[note])
		}
	}
	repository := gittest.New(b)
	projectIn(b, repository).must(h.script.String(), "git", "fast-import", "--quiet")
	repository.Git("reset", "--quiet", "--hard")
	return repository, h.paths
}

func (h *historyWriter) changeCode(commit int) {
	for range 3 {
		file := h.random.IntN(len(h.paths))
		h.put(h.paths[file], generatedSource(file, commit))
	}
	file := h.random.IntN(len(h.paths))
	newPath := fmt.Sprintf("src/area%d/moved%d/job%d.go", file%20, commit%20, commit+len(h.paths))
	switch commit % 20 {
	case 0, 10:
		fmt.Fprintf(&h.script, "R %s %s\n", h.paths[file], newPath)
		h.paths[file] = newPath
	case 5:
		fmt.Fprintf(&h.script, "D %s\n", h.paths[file])
		h.put(newPath, numberedLines(fmt.Sprint("var fresh", commit), 30))
		h.paths[file] = newPath
	}
}

// BenchmarkStale times validate in turns with the Git command that reads as much, and reports their ratio as "gits".
func BenchmarkStale(b *testing.B) {
	need(b, "go", "git")
	binary := filepath.Join(b.TempDir(), program+".exe")
	if output, err := exec.Command("go", "build", "-o", binary, "..").CombinedOutput(); err != nil {
		b.Fatal(err, string(output))
	}
	for _, commits := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint("commits=", commits), func(b *testing.B) {
			repository, paths := generatedHistory(b, commits)
			p := projectIn(b, repository)
			b.Run("stale", func(b *testing.B) {
				compareWithGit(b, p, []string{binary, "validate", "--stale"}, "MOVED_PATH", "log", "--name-status")
			})
			// An ordinary commit edits a few functions, which notes name.
			for file := range 5 {
				repository.Write(gittest.Files{paths[file]: generatedSource(file, -1)})
			}
			repository.Git("add", "--all")
			b.Run("staged", func(b *testing.B) {
				compareWithGit(b, p, []string{binary, "validate", "--staged"}, "No problems", "status")
			})
			// Only a function that is really gone makes validate search every file for its name.
			repository.Git("commit", "--quiet", "--message", "Edit")
			repository.Write(gittest.Files{paths[0]: "package p\n"})
			repository.Git("add", "--all")
			b.Run("staged-removal", func(b *testing.B) {
				compareWithGit(b, p, []string{binary, "validate", "--staged"}, "REMOVED_NAME", "status")
			})
		})
	}
}

func compareWithGit(b *testing.B, p *project, ours []string, want string, gitArgs ...string) {
	b.Helper()
	// Git reads again each file that is as new as the index, until a status has saved a newer one.
	time.Sleep(time.Second)
	p.must("", "git", "status")
	var ourTime, gitTime time.Duration
	for b.Loop() {
		started := time.Now()
		output := p.must("", ours[0], ours[1:]...)
		between := time.Now()
		p.must("", "git", gitArgs...)
		ourTime += between.Sub(started)
		gitTime += time.Since(between)
		if !strings.Contains(output, want) {
			b.Fatalf("%q is not in:\n%s", want, output)
		}
	}
	b.ReportMetric(float64(ourTime)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ourTime)/float64(gitTime), "gits")
}
