package vocabulary

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/words"
)

type row struct {
	term  string
	share float64
}

// rows reads the table from top to bottom, and fails the test at a line that is not well formed.
func rows(t *testing.T) []row {
	t.Helper()
	wellFormed := regexp.MustCompile(`^(\S+) ([01]\.\d\d)\n$`)
	var all []row
	for line := range strings.Lines(table) {
		fields := wellFormed.FindStringSubmatch(line)
		if fields == nil {
			t.Fatalf("line %d is %q, want a term and its share", len(all)+1, line)
		}
		share, err := strconv.ParseFloat(fields[2], 64)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, row{term: fields[1], share: share})
	}
	if len(all) == 0 {
		t.Fatal("the table is empty")
	}
	return all
}

func TestTableIsSortedAndWellFormed(t *testing.T) {
	previous := ""
	for _, listed := range rows(t) {
		if listed.term <= previous {
			t.Errorf("%q comes after %q", listed.term, previous)
		}
		if listed.share < 0.15 || listed.share > 1 {
			t.Errorf("%q has the share %v, want 0.15 to 1", listed.term, listed.share)
		}
		previous = listed.term
	}
}

func TestTableIsSmall(t *testing.T) {
	const limit = 120_000
	if len(table) > limit {
		t.Errorf("the table has %d bytes, want at most %d", len(table), limit)
	}
}

func TestShareFindsEveryTermFromFirstToLast(t *testing.T) {
	for _, listed := range rows(t) {
		got := Share(listed.term)
		if got != listed.share {
			t.Errorf("Share(%q) = %v, want %v", listed.term, got, listed.share)
		}
	}
}

func TestShareOfAbsentTermIsZero(t *testing.T) {
	const beforeFirst, afterLast = "!", "\xff"
	absent := []string{"", beforeFirst, afterLast, "zeppelin", "Branch", "branc", "branch ", "\n"}
	for _, listed := range rows(t) {
		absent = append(absent, listed.term+"!") // sorts between this line and the next
	}
	for _, term := range absent {
		got := Share(term)
		if got != 0 {
			t.Errorf("Share(%q) = %v, want 0", term, got)
		}
	}
}

// This test fails if package words comes to form other terms than those in the table.
func TestEverydayWordsHaveHighShares(t *testing.T) {
	everyday := map[words.Language][]string{
		words.English: { // also reads the other scripts
			"branches", "reviewed", "config", "dependencies", "実装", "ファイル", "配置", "파일을", "проверки",
		},
		words.Portuguese: {"arquivos", "configuração"},
		words.Spanish:    {"archivos", "cambios"},
	}
	for language, examples := range everyday {
		for _, word := range examples {
			for part := range words.Parts(word) {
				got := Share(language.Stem(part))
				if got < 0.5 {
					t.Errorf("%q of %q has the share %v, want at least 0.5", part, word, got)
				}
			}
		}
	}
}

func TestShareDoesNotAllocate(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		Share("branch")
		Share("zeppelin")
	})
	if allocations != 0 {
		t.Errorf("Share allocates %v times, want 0", allocations)
	}
}

func BenchmarkShare(b *testing.B) {
	for b.Loop() {
		Share("branch")
	}
}
