package hookstate

import (
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func claim(t *testing.T, c Conversation, topic string) bool {
	t.Helper()
	isNew, err := c.Claim(topic)
	if err != nil {
		t.Error(err)
	}
	return isNew
}

func TestOnlyOneOfManyRunsWins(t *testing.T) {
	conversation := Conversation{filepath.Join(t.TempDir(), "state"), "../../hostile\x00id"}
	var wins atomic.Int32
	var runs sync.WaitGroup
	for range 20 {
		runs.Go(func() {
			if claim(t, conversation, "deploy.md") {
				wins.Add(1)
			}
		})
	}
	runs.Wait()
	if wins.Load() != 1 || len(conversation.marks()) != 1 {
		t.Errorf("%d runs won, and left %d marks", wins.Load(), len(conversation.marks()))
	}
}

func TestForgetLeavesOtherConversations(t *testing.T) {
	folder := t.TempDir()
	one, other := Conversation{folder, "one"}, Conversation{folder, "other"}
	claim(t, one, "a.md")
	claim(t, other, "a.md")
	if err := one.Forget(); err != nil || !claim(t, one, "a.md") || claim(t, other, "a.md") {
		t.Errorf("the wrong conversation was forgotten: %v", err)
	}
}

func TestPruneBoundsTheFolderAndSparesOtherFiles(t *testing.T) {
	conversation := Conversation{t.TempDir(), "s"}
	foreign := filepath.Join(conversation.Folder, "notes.seen")
	if err := os.WriteFile(foreign, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for i := range maxMarks + 1 {
		claim(t, conversation, strconv.Itoa(i))
	}
	if err := conversation.Prune(time.Now()); err != nil || len(conversation.marks()) != maxMarks/2 {
		t.Errorf("%d marks are left: %v", len(conversation.marks()), err)
	}
	later := time.Now().Add(lifetime + time.Hour)
	if err := conversation.Prune(later); err != nil || len(conversation.marks()) != 0 {
		t.Errorf("%d old marks are left: %v", len(conversation.marks()), err)
	}
	if _, err := os.Stat(foreign); err != nil {
		t.Error(err)
	}
}

func TestStateOfTheFirstFormatIsRead(t *testing.T) {
	conversation := Conversation{t.TempDir(), "a"}
	mark := filepath.Join(conversation.Folder, "af63dc4c8601ec8c-af63df4c8601f1a5.seen")
	if err := os.WriteFile(mark, []byte("any content"), 0o600); err != nil {
		t.Fatal(err)
	}
	if claim(t, conversation, "b") {
		t.Error("the mark was not recognised")
	}
}
