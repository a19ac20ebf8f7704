//go:build unix

package golden

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

func TestAKilledOrConcurrentIndexLeavesAWholeFile(t *testing.T) {
	const topics = 200
	p := newProject(t, storetest.Numbered(topics, "one of many"))
	started := time.Now()
	p.must("", program, "index", "memory")
	usual := time.Since(started)
	for round := range 12 {
		var runs []*exec.Cmd
		for _, flags := range [][]string{{"--lazy"}, {}, {"--root", "."}} {
			run := p.command(program, append([]string{"index", "memory"}, flags...)...)
			if err := run.Start(); err != nil {
				t.Fatal(err)
			}
			runs = append(runs, run)
		}
		time.Sleep(usual * time.Duration(round) / 6)
		_ = runs[round%3].Process.Kill() // it may have finished
		for i, run := range runs {
			if err := run.Wait(); err != nil && i != round%3 {
				t.Errorf("a run that was left alone failed: %v", err)
			}
		}

		table := decode[index.Table](t, read(t, filepath.Join(p.dir, "memory", "index.json")))
		if len(table.Entries) != topics {
			t.Fatalf("it has %d entries", len(table.Entries))
		}
	}
}

func TestAFailedWriteKeepsTheOldIndex(t *testing.T) {
	need(t, "bash")
	p := newProject(t, storetest.Numbered(1, "x"))
	p.must("", program, "index", "memory")
	before := read(t, filepath.Join(p.dir, "memory", "index.json"))
	p.write(storetest.Numbered(60, "x"))
	output, code := p.try("bash", "-c", "ulimit -f 2; "+program+" index memory")
	entries, _ := os.ReadDir(filepath.Join(p.dir, "memory"))
	wantIn(t, output, "memory/index.json cannot be written")
	after := read(t, filepath.Join(p.dir, "memory", "index.json"))
	if code != 2 || len(entries) != 62 || after != before {
		t.Errorf("the exit code is %d, and %d files are left", code, len(entries))
	}
}

func TestBashCompletesAFlag(t *testing.T) {
	need(t, "bash")
	p := newProject(t, nil)
	const complete = `
		eval "$(claude-memories completion bash)"
		COMP_WORDS=(claude-memories validate --bas)
		COMP_CWORD=2
		_claude_memories
		echo "${COMPREPLY[@]}"`
	if got := p.must("", "bash", "-c", complete); got != "--baseline\n" {
		t.Errorf("got %q", got)
	}
}
