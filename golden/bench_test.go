package golden

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

// generated returns a store of about 4 KB a topic, in made-up words that are as unevenly used as real ones.
func generated(topics int) (files storetest.Files, task string) {
	source := rand.New(rand.NewPCG(1, 1))
	syllables := strings.Fields("ba co de fi gu ha jo ka le mi no pu ra se ti vo wa xe yo zu an er in ol us st th")
	vocabulary := make([]string, 12_000)
	for i := range vocabulary {
		for range 1 + min(i/40, 1) + source.IntN(3) {
			vocabulary[i] += syllables[source.IntN(len(syllables))]
		}
	}
	zipf := rand.NewZipf(source, 1.05, 2, uint64(len(vocabulary)-1))
	phrase := func(length int) string {
		words := make([]string, length)
		for i := range words {
			words[i] = vocabulary[zipf.Uint64()]
		}
		return strings.Join(words, " ")
	}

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
		files[file], task = text.String(), "why does "+description+" fail?"
		fmt.Fprintf(&memory, "- [%s](%s) — %s\n", name, file, description)
	}
	files["MEMORY.md"] = memory.String()
	return files, task
}

// BenchmarkProcess times the whole process of a fresh build, in turns with a grep
// over the same store, which is about the least that reading it can cost.
func BenchmarkProcess(b *testing.B) {
	need(b, "go", "grep")
	binary := filepath.Join(b.TempDir(), program+".exe")
	if output, err := exec.Command("go", "build", "-o", binary, "..").CombinedOutput(); err != nil {
		b.Fatal(err, string(output))
	}
	for _, topics := range []int{30, 1_000, 10_000} {
		b.Run(fmt.Sprint("topics=", topics), func(b *testing.B) {
			files, task := generated(topics)
			p := newProject(b, files)
			timed := func(name string, args ...string) time.Duration {
				command := p.command(name, args...)
				command.Stdin = strings.NewReader(`{"hook_event_name": "UserPromptSubmit", "prompt": "` + task + `"}`)
				started := time.Now()
				if output, _ := command.Output(); len(output) == 0 && args[0] != "hook" || command.ProcessState.ExitCode() > 1 {
					b.Fatalf("%s %s failed", name, args)
				}
				return time.Since(started)
			}
			for _, args := range [][]string{{"index", "memory", "--out", "-"}, {"validate", "memory"}, {"plan", "--memory", "memory", "--json", task}, {"hook", "--memory", "memory"}} {
				b.Run(args[0], func(b *testing.B) {
					var ours, grep time.Duration
					for b.Loop() {
						ours, grep = ours+timed(binary, args...), grep+timed("grep", "-rc", "zzzq", "memory")
					}
					b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
					b.ReportMetric(float64(ours)/float64(grep), "greps")
				})
			}
		})
	}
}
