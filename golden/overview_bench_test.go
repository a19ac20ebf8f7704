package golden

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

var transcriptMegabytes = flag.Int("transcript-mb", 64, "the size of the transcripts in BenchmarkHistory")

// A benchHome is a user's home folder, with a fresh build of the program to run in it.
type benchHome struct {
	b      *testing.B
	dir    string
	binary string
}

func newBenchHome(b *testing.B) benchHome {
	b.Helper()
	need(b, "go")
	dir, err := filepath.EvalSymlinks(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	home := benchHome{b: b, dir: dir, binary: filepath.Join(b.TempDir(), program+".exe")}
	output, err := exec.Command("go", "build", "-o", home.binary, "..").CombinedOutput()
	if err != nil {
		b.Fatal(err, string(output))
	}
	return home
}

func (h benchHome) write(path, content string) {
	h.b.Helper()
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path, []byte(content), 0o600)
	}
	if err != nil {
		h.b.Fatal(err)
	}
}

// addProject makes a project with a private store. It returns the project, and Claude Code's folder for it.
func (h benchHome) addProject(name string, store storetest.Files) (project, folder string) {
	h.b.Helper()
	project = filepath.Join(h.dir, "src", name)
	folder = filepath.Join(h.dir, ".claude", "projects", claudecode.Slug(project))
	h.write(filepath.Join(project, "README.md"), "# "+name+"\n")
	h.write(filepath.Join(folder, "first.jsonl"), fmt.Sprintf(`{"cwd":%q}`+"\n", project))
	for file, content := range store {
		h.write(filepath.Join(folder, "memory", file), content)
	}
	return project, folder
}

// run runs a program in dir, and returns its output, its state and how long it took.
func (h benchHome) run(dir, name string, args ...string) (string, *os.ProcessState, time.Duration) {
	h.b.Helper()
	command := exec.Command(name, args...)
	command.Dir = dir
	command.Env = []string{"HOME=" + h.dir, "USERPROFILE=" + h.dir}
	started := time.Now()
	output, err := command.Output()
	if len(output) == 0 {
		h.b.Fatalf("%s %q printed nothing: %v", name, args, err)
	}
	return string(output), command.ProcessState, time.Since(started)
}

// BenchmarkAllStores shows how the time of stats --all grows with the number of stores, each of 30 topics.
func BenchmarkAllStores(b *testing.B) {
	store, _ := generated(30)
	for _, count := range []int{10, 100} {
		b.Run(fmt.Sprint("stores=", count), func(b *testing.B) {
			home := newBenchHome(b)
			for i := range count {
				home.addProject(fmt.Sprint("project", i), store)
			}
			for b.Loop() {
				output, _, _ := home.run(home.dir, home.binary, "stats", "--all")
				if !strings.Contains(output, fmt.Sprint(count, " stores")) {
					b.Fatal(output)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*count), "ms/store")
		})
	}
}

// BenchmarkHistory times stats --history in turns with a grep that finds nothing in the same transcripts, which is
// about the least that reading them can cost.
func BenchmarkHistory(b *testing.B) {
	need(b, "grep")
	const turnsInConversation = 20
	home := newBenchHome(b)
	project, folder := home.addProject("shop", storetest.Numbered(40, "a note"))
	turns := 0
	for size := 0; size < *transcriptMegabytes<<20; {
		var conversation strings.Builder
		session := fmt.Sprint("session-", turns)
		for range turnsInConversation {
			topic := filepath.Join(folder, "memory", fmt.Sprintf("t%d.md", turns%40))
			conversation.WriteString(generatedTurn(project, session, turns, topic))
			turns++
		}
		home.write(filepath.Join(folder, session+".jsonl"), conversation.String())
		size += conversation.Len()
	}

	var ours, grep, oursCPU, grepCPU time.Duration
	var peak float64
	for b.Loop() {
		output, state, took := home.run(project, home.binary, "stats", "--history", "--json")
		if totalReads(b, output) != turns {
			b.Fatalf("%d reads were counted, want %d", totalReads(b, output), turns)
		}
		ours += took
		oursCPU += state.UserTime() + state.SystemTime()
		peak = max(peak, peakMegabytes(state))
		_, state, took = home.run(folder, "grep", "-rc", "zzzq", ".")
		grep += took
		grepCPU += state.UserTime() + state.SystemTime()
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(grep), "greps")
	b.ReportMetric(float64(oursCPU)/float64(grepCPU), "cpu-greps")
	b.ReportMetric(peak, "peak-MB")
}

func totalReads(b *testing.B, output string) int {
	b.Helper()
	type report struct {
		Stores []struct {
			Usage struct{ Topics []struct{ Reads int } }
		}
	}
	total := 0
	for _, topic := range decode[report](b, output).Stores[0].Usage.Topics {
		total += topic.Reads
	}
	return total
}

// generatedTurn returns a prompt and twelve tool calls, one of which reads a topic. As in real transcripts, a record
// averages about 3 KB, tool results are most of the bytes, and most records are progress notices or results.
func generatedTurn(project, session string, turn int, topic string) string {
	quote := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted)
	}
	code := quote(strings.Repeat("\tif order_total > limit { return fail(\"see docs/limits.md\", order.id) }\n", 70))
	prose := quote(strings.Repeat("The test fails because the cache isn't flushed, so I'll look there. ", 12))

	var lines strings.Builder
	record := func(kind, fields string) {
		fmt.Fprintf(&lines, `{"isSidechain":false,"userType":"external","cwd":%s,"sessionId":%q,"version":"2.1.39",`+
			`"gitBranch":"main","type":%q,%s,"uuid":"%d-%d","timestamp":"2026-03-02T10:00:00.000Z"}`+"\n",
			quote(project), session, kind, fields, turn, lines.Len())
	}
	assistant := func(block string) {
		record("assistant", `"message":{"role":"assistant","content":[`+block+`],`+
			`"usage":{"input_tokens":3,"cache_read_input_tokens":13522,"output_tokens":90}}`)
	}
	call := func(tool, input string) {
		assistant(`{"type":"text","text":` + prose + `}`)
		assistant(`{"type":"tool_use","id":"call","name":"` + tool + `","input":{` + input + `}}`)
		record("progress", `"data":{"type":"hook_progress","hookEvent":"PostToolUse"}`)
		record("user", `"message":{"role":"user","content":[{"tool_use_id":"call","type":"tool_result","content":`+
			code+`}]},"toolUseResult":{"stdout":`+code+`}`)
	}
	record("user", `"message":{"role":"user","content":`+prose+`}`)
	call("Read", `"file_path":`+quote(topic))
	call("Read", `"file_path":`+quote(filepath.Join(project, "README.md")))
	call("Bash", `"command":"ls docs/*.md | head"`)
	for range 3 {
		call("Read", `"file_path":`+quote(filepath.Join(project, "order.go")))
		call("Edit", `"file_path":"order.go","new_string":`+code)
		call("Bash", `"command":"go test ./..."`)
	}
	return lines.String()
}
