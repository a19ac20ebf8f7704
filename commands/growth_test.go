package commands_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/commands"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// A growthCase is one way in which a run can be large.
type growthCase struct {
	name string
	// add writes the i-th item under top, and returns the argument that names it, if it needs one.
	add  func(b *testing.B, top string, i int) (argument string)
	args []string
}

// BenchmarkGrowth runs each case at a size and at ten times that. The time for each item should stay the same.
func BenchmarkGrowth(b *testing.B) {
	for _, growth := range []growthCase{
		{name: "stores-in-a-project", add: addSubagentStore, args: []string{"validate"}},
		{name: "topics-as-arguments", add: addTopic("memory"), args: []string{"stats"}},
		{name: "topics-outside-the-store", add: addTopic("docs"), args: []string{"stats"}},
		{name: "stores-of-a-user", add: addPrivateStore, args: []string{"stats", "--all"}},
	} {
		for _, size := range []int{10, 100, 1000} {
			b.Run(fmt.Sprintf("%s/%d", growth.name, size), func(b *testing.B) { growth.run(b, size) })
		}
	}
}

func (g growthCase) run(b *testing.B, size int) {
	b.Helper()
	top := diskpath.Real(b.TempDir())
	appendTo(b, filepath.Join(top, "shop", ".git", "HEAD"), "")
	args := g.args
	for i := range size {
		if argument := g.add(b, top, i); argument != "" {
			args = append(args, argument)
		}
	}
	var stderr strings.Builder
	home := filepath.Join(top, "home")
	command := commands.Command{
		Stderr: &stderr,
		Dir:    filepath.Join(top, "shop"),
		Env:    []string{"HOME=" + home, "USERPROFILE=" + home},
	}
	b.ReportAllocs()
	for b.Loop() {
		stderr.Reset()
		if code := command.Run(args); code != 0 {
			b.Fatalf("the exit code is %d: %s", code, &stderr)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/item")
}

func addSubagentStore(b *testing.B, top string, i int) string {
	b.Helper()
	writeStore(b, filepath.Join(top, "shop", ".claude", "agent-memory", fmt.Sprint("agent", i)))
	return ""
}

func addPrivateStore(b *testing.B, top string, i int) string {
	b.Helper()
	project := filepath.Join(top, "code", fmt.Sprint("project", i))
	appendTo(b, filepath.Join(project, ".git", "HEAD"), "")
	writeStore(b, filepath.Join(top, "home", ".claude", "projects", claudecode.Slug(project), "memory"))
	return ""
}

func addTopic(folder string) func(*testing.B, string, int) string {
	return func(b *testing.B, top string, i int) string {
		b.Helper()
		topic := fmt.Sprintf("%s/topic%d.md", folder, i)
		appendTo(b, filepath.Join(top, "shop", topic), fmt.Sprintf("Fact number %d.\n", i))
		appendTo(b, filepath.Join(top, "shop", "memory", "MEMORY.md"), fmt.Sprintf("- [Topic %d](../%s)\n", i, topic))
		return topic
	}
}

func writeStore(b *testing.B, folder string) {
	b.Helper()
	appendTo(b, filepath.Join(folder, "MEMORY.md"), "- [Cache](cache.md) — Redis eviction\n")
	appendTo(b, filepath.Join(folder, "cache.md"), "Redis evicts with allkeys-lru. See notes.md.\n")
}

func appendTo(b *testing.B, path, text string) {
	b.Helper()
	old, _ := os.ReadFile(path) // it may be new
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, append(old, text...), 0o600); err != nil {
		b.Fatal(err)
	}
}
