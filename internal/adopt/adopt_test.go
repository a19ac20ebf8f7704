package adopt_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/adopt"
	"github.com/claude-memories/claude-memories/internal/compact"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

// adopted returns a store after its adoption, and checks that nothing is left to do.
func adopted(t storetest.T, store *parse.Store, limit parse.Limit) (*parse.Store, adopt.Result) {
	t.Helper()
	result, err := adopt.Store(store, limit)
	if err != nil {
		t.Fatal(err)
	}
	after := storetest.Patched(t, store, result.Edits)
	fixes, err := validate.Fixes(after, validate.Options{Limit: limit, FixNotes: true})
	if err != nil || len(fixes) > 0 {
		t.Fatal("there is more to fix:", fixes, err)
	}
	compaction, err := compact.Compact(after, compact.Options{Limit: limit})
	if err != nil || len(compaction.Edits) > 0 {
		t.Fatal("there is more to compact:", compaction.Edits, err)
	}
	return after, result
}

func TestOnePatchLeavesNothingToAdd(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		adopted(t, storetest.Messy(t).Read(t), parse.Limit{Lines: rapid.IntRange(30, 60).Draw(t, "limit")})
	})
}

func TestManyOrphansDoNotPushOutWhatWasListed(t *testing.T) {
	files := storetest.Numbered(100, "x")
	for i := range 600 {
		files[fmt.Sprintf("orphan%d.md", i)] = fmt.Sprintf("Orphan %d.\n", i)
	}
	after, result := adopted(t, files.Read(t), parse.Limit{})
	if !strings.HasPrefix(after.Memory.Text, files["MEMORY.md"]) {
		t.Errorf("listed entries moved:\n%s", after.Memory.Text)
	}
	reachable := len(storetest.Reachable(after)) - result.NewFiles
	if reachable != 700 || result.Mended != 600 || result.Remaining != 0 {
		t.Errorf("%d topics are reachable, %d problems mended and %d left", reachable, result.Mended, result.Remaining)
	}
}

func TestAHealthyStoreGetsNoEdit(t *testing.T) {
	_, result := adopted(t, storetest.Numbered(10, "x").Read(t), parse.Limit{})
	if len(result.Edits) > 0 {
		t.Errorf("got %v", result.Edits)
	}
}

func TestASecretInTheIndexStopsThePatch(t *testing.T) {
	store := storetest.Files{"MEMORY.md": storetest.Token + strings.Repeat("\n- x", 9), "orphan.md": "A.\n"}.Read(t)
	_, err := adopt.Store(store, parse.Limit{})
	if err == nil || !strings.Contains(err.Error(), "secret on line 1") {
		t.Errorf("got %v", err)
	}
}
