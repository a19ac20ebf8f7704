package compact_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/compact"
	"github.com/claude-memories/claude-memories/render"
)

// BenchmarkGrowth compacts a MEMORY.md and draws the patch, at a usual size and at ten and a hundred times that.
// Time and memory for each byte should stay level.
func BenchmarkGrowth(b *testing.B) {
	shapes := []struct {
		name string
		line func(i int) string
	}{
		{name: "list", line: fact},
		{name: "sections", line: func(i int) string { return headingEvery(8, i, "Subject %d") + fact(i) }},
		{name: "days", line: func(i int) string {
			return headingEvery(4, i, fmt.Sprintf("%d-%02d-%02d run %%d", 2000+i/1344, 1+i/112%12, 1+i/4%28)) + fact(i)
		}},
		{name: "footnotes", line: func(i int) string {
			return fmt.Sprintf("%s  see[^%d]\n\n[^%[2]d]: why\n\n", fact(i), i)
		}},
	}
	for _, shape := range shapes {
		for _, size := range []int{40_000, 400_000, 4_000_000} {
			var text strings.Builder
			for i := 0; text.Len() < size; i++ {
				text.WriteString(shape.line(i))
			}
			b.Run(fmt.Sprintf("%s/%dKB", shape.name, size/1000), func(b *testing.B) { benchmark(b, text.String()) })
		}
	}
}

func fact(i int) string {
	return fmt.Sprintf("- The worker for queue q%d retries with a delay, and then parks the message\n", i)
}

func headingEvery(period, i int, format string) string {
	if i%period != 0 {
		return ""
	}
	return "\n## " + fmt.Sprintf(format, i) + "\n"
}

func benchmark(b *testing.B, memory string) {
	b.Helper()
	store := files{"MEMORY.md": memory}.Read(b)
	b.SetBytes(int64(len(memory)))
	b.ReportAllocs()
	for b.Loop() {
		result, err := compact.Compact(store, compact.Options{})
		if err != nil {
			b.Fatal(err)
		}
		_, err = render.Diff(render.Source{Store: store}, result.Edits)
		if err != nil {
			b.Fatal(err)
		}
	}
}
