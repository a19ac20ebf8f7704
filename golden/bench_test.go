package golden

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

// A phraseMaker writes phrases in made-up words, which are as unevenly used as real ones.
type phraseMaker struct {
	vocabulary []string
	zipf       *rand.Zipf
}

func newPhraseMaker() phraseMaker {
	source := rand.New(rand.NewPCG(1, 1))
	syllables := strings.Fields("ba co de fi gu ha jo ka le mi no pu ra se ti vo wa xe yo zu an er in ol us st th")
	vocabulary := make([]string, 12_000)
	for i := range vocabulary {
		shortest := 1 + min(i/40, 1) // only the commonest words may have one syllable
		for range shortest + source.IntN(3) {
			vocabulary[i] += syllables[source.IntN(len(syllables))]
		}
	}
	return phraseMaker{vocabulary: vocabulary, zipf: rand.NewZipf(source, 1.05, 2, uint64(len(vocabulary)-1))}
}

func (m phraseMaker) phrase(length int) string {
	words := make([]string, length)
	for i := range words {
		words[i] = m.vocabulary[m.zipf.Uint64()]
	}
	return strings.Join(words, " ")
}

// generated returns a store of about 4 KB a topic, and a task that needs its last topic.
func generated(topics int) (files storetest.Files, task string) {
	phrase := newPhraseMaker().phrase
	files = storetest.Files{}
	var memory strings.Builder
	for i := range topics {
		name, description := fmt.Sprint(phrase(3), " ", i), phrase(9)
		var text strings.Builder
		fmt.Fprintf(&text, "---\nname: %s\ndescription: %s\ntype: project\n---\n", name, description)
		for line := range 42 {
			if line%14 == 0 {
				fmt.Fprintf(&text, "\n## %s\n\n", phrase(3))
			}
			fmt.Fprintf(&text, "- **%s**: %s — `%sCount`, %s.\n", phrase(2), phrase(6), phrase(1), phrase(4))
		}
		file := strings.ReplaceAll(name, " ", "-") + ".md"
		files[file] = text.String()
		task = "why does " + description + " fail?"
		fmt.Fprintf(&memory, "- [%s](%s) — %s\n", name, file, description)
	}
	files["MEMORY.md"] = memory.String()
	return files, task
}

// A processRun is one way to run the program.
type processRun struct {
	name string
	args []string
	// input goes to standard input.
	input string
	// want is part of the output, which shows that the work was done. It is empty if the output must be.
	want string
}

func processRuns(task string) []processRun {
	call := func(command string) string {
		return `{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "` + command + `"}}`
	}
	return []processRun{
		{name: "index", args: []string{"index", "memory", "--out", "-"}, want: "entries"},
		{name: "validate", args: []string{"validate", "memory"}, want: "topics"},
		{name: "plan", args: []string{"plan", "--memory", "memory", "--json", task}, want: "reason"},
		{name: "hook-ls", args: []string{"hook"}, input: call("ls -la")},
		{name: "hook-push", args: []string{"hook"}, input: call("git push -u origin fix"), want: "push.md"},
		{
			name:  "hook-prompt",
			args:  []string{"hook"},
			input: `{"hook_event_name": "UserPromptSubmit", "prompt": "` + task + `"}`,
			want:  "additionalContext",
		},
	}
}

// BenchmarkProcess times the whole process of a fresh build, in turns with a grep
// over the same store, which is about the least that reading it can cost.
func BenchmarkProcess(b *testing.B) {
	need(b, "go", "grep")
	binary := filepath.Join(b.TempDir(), program+".exe")
	build := exec.Command("go", "build", "-o", binary, "..")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as for a release
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatal(err, string(output))
	}
	for _, topics := range []int{40, 1_000, 10_000} {
		b.Run(fmt.Sprint("topics=", topics), func(b *testing.B) {
			files, task := generated(topics)
			files["push.md"] = "---\nname: Before a push\ntype: feedback\n---\nRun the linter.\n"
			p := newProject(b, files)
			for _, run := range processRuns(task) {
				b.Run(run.name, func(b *testing.B) { compareWithGrep(b, p, binary, run) })
			}
		})
	}
}

func compareWithGrep(b *testing.B, p *project, binary string, run processRun) {
	b.Helper()
	grep := processRun{args: []string{"-rc", "zzzq", "memory"}, want: "MEMORY.md:0"}
	var ourTime, grepTime time.Duration
	for b.Loop() {
		ourTime += timeProcess(b, p, binary, run)
		grepTime += timeProcess(b, p, "grep", grep)
	}
	b.ReportMetric(float64(ourTime)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ourTime)/float64(grepTime), "greps")
}

func timeProcess(b *testing.B, p *project, binary string, run processRun) time.Duration {
	b.Helper()
	command := p.command(binary, run.args...)
	command.Stdin = strings.NewReader(run.input)
	started := time.Now()
	output, _ := command.Output() // validate and grep exit 1 here, so the output tells
	elapsed := time.Since(started)
	hasUnwantedOutput := run.want == "" && len(output) > 0
	if hasUnwantedOutput || !bytes.Contains(output, []byte(run.want)) {
		b.Fatalf("%s %q printed %.300q", binary, run.args, output)
	}
	return elapsed
}
