package history_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/history"
)

var topics = []history.Topic{
	{Path: "deploy.md", Files: []string{"/home/ann/shop/memory/deploy.md", `C:\shop\memory\deploy.md`}},
	{Path: "tax rules.md", Files: []string{"/home/ann/shop/memory/tax rules.md"}},
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// record returns a line of a transcript, on a day of March 2026.
func record(session, id string, day int, fields string) string {
	return fmt.Sprintf(`{"cwd":"/home/ann/shop","sessionId":%q,"uuid":%q,"timestamp":"2026-03-%02dT12:00:00Z",%s}`+"\n",
		session, id, day, fields)
}

func call(tool, key, value string) string {
	return fmt.Sprintf(
		`"type":"assistant","message":{"content":[{"type":"tool_use","id":"c","name":%q,"input":{%q:%s}}]}`,
		tool, key, quote(value))
}

func read(file string) string    { return call("Read", "file_path", file) }
func bash(command string) string { return call("Bash", "command", command) }

func prompt(text string) string {
	return `"type":"user","message":{"content":` + quote(text) + `}`
}

func hook(kind, text string) string {
	return fmt.Sprintf(`"type":"attachment","attachment":{"type":%q,"content":[%s]}`, kind, quote(text))
}

func failure(text string) string {
	return `"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"c","is_error":true,"content":` +
		quote(text) + `}]}`
}

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if err == nil {
			err = os.WriteFile(path, []byte(content), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func count(folder string) (history.Usage, []history.Problem) {
	stores := []history.Store{{Folders: []string{folder}, Topics: topics}}
	usages, problems := history.Count(stores, history.Options{Home: "/home/ann"})
	return usages[0], problems
}

func TestWhatCountsAsAUse(t *testing.T) {
	const (
		deploy  = "/home/ann/shop/memory/deploy.md"
		context = "hook_additional_context"
		recall  = `"type":"attachment","attachment":{"type":"relevant_memories","memories":[{"path":"` + deploy + `"}]}`
	)
	tests := map[string]struct {
		fields       string
		reads, shown int
	}{
		"Read":                   {fields: read(deploy), reads: 1},
		"Read on Windows":        {fields: read(`c:\shop\memory\deploy.md`), reads: 1},
		"Read in a worktree":     {fields: read("/home/ann/shop/.claude/worktrees/fix/memory/deploy.md"), reads: 1},
		"Read of a namesake":     {fields: read("/home/ann/blog/memory/deploy.md")},
		"Edit":                   {fields: call("Edit", "file_path", deploy)},
		"cat":                    {fields: bash("cat memory/deploy.md | head -5"), reads: 1},
		"cat twice in one call":  {fields: bash("head memory/deploy.md; tail " + deploy), reads: 1},
		"cat after cd":           {fields: bash(`cd ~/shop/memory && cat deploy.md tax\ rules.md`), reads: 2},
		"cat below $HOME":        {fields: bash(`cat "$HOME/shop/memory/tax rules.md"`), reads: 1},
		"cat with a wildcard":    {fields: bash("cat memory/*"), reads: 2},
		"sed that prints":        {fields: bash("sed -n 1,20p memory/deploy.md"), reads: 1},
		"sed that edits":         {fields: bash("sed -Ei s/a/b/ memory/deploy.md")},
		"cat that writes":        {fields: bash("cat > memory/deploy.md <<EOF\ncat memory/deploy.md\nEOF")},
		"another command":        {fields: bash("git add memory/deploy.md")},
		"prompt":                 {fields: prompt("read " + deploy)},
		"hook":                   {fields: hook(context, "See "+deploy+" ("+deploy+":3)."), shown: 1},
		"hook with a space":      {fields: hook(context, `<note path="/home/ann/shop/memory/tax rules.md">`), shown: 1},
		"hook on Windows":        {fields: hook(context, `- C:\shop\memory\deploy.md`), shown: 1},
		"hook with a namesake":   {fields: hook(context, "See /backup"+deploy)},
		"repeat of a hook":       {fields: hook("hook_success", deploy)},
		"paused call":            {fields: failure("claude-memories paused this call for " + deploy), shown: 1},
		"other failure":          {fields: failure("no such file: " + deploy)},
		"Claude Code's own pick": {fields: recall, shown: 1},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			// The first call of a transcript bypasses the fast filter, and a later one does not. Both must agree.
			for _, before := range []string{"", record("s", "p", 1, prompt("hello"))} {
				content := before + record("s", "u", 1, test.fields)
				usage, _ := count(folderWith(t, map[string]string{"s.jsonl": content}))
				reads := usage.Topics[0].Reads + usage.Topics[1].Reads
				shown := usage.Topics[0].Shown + usage.Topics[1].Shown
				if reads != test.reads || shown != test.shown {
					t.Errorf("read %d and shown %d, want %d and %d", reads, shown, test.reads, test.shown)
				}
			}
		})
	}
}

func TestAReadThatFailsDoesNotCount(t *testing.T) {
	readDeploy, catDeploy := read("memory/deploy.md"), bash("cat memory/deploy.md; make")
	missing := failure("File does not exist.")
	tests := map[string]struct {
		call, result string
		reads        int
	}{
		"Read that fails":         {call: readDeploy, result: missing},
		"JSON with blanks":        {call: readDeploy, result: strings.ReplaceAll(missing, `":`, `": `)},
		"Read that succeeds":      {call: readDeploy, result: strings.Replace(missing, "true", "false", 1), reads: 1},
		"failure of another call": {call: readDeploy, result: strings.Replace(missing, `"c"`, `"d"`, 1), reads: 1},
		"script that fails later": {call: catDeploy, result: failure("Exit code 2"), reads: 1},
		"script that was paused":  {call: catDeploy, result: failure("claude-memories paused this call")},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			content := record("s", "1", 1, test.call) + record("s", "2", 1, test.result)
			usage, _ := count(folderWith(t, map[string]string{"s.jsonl": content}))
			if usage.Topics[0].Reads != test.reads || len(usage.Loads) != test.reads {
				t.Errorf("usage %+v, want %d reads", usage, test.reads)
			}
		})
	}
}

func TestTheFilterKeepsEverySpellingOfAName(t *testing.T) {
	inJSON := map[string]string{
		"v2.md":        `v2.md`,
		"NOTES.MD":     `NOTES.MD`,
		"a.md.old.md":  `a.md.old.md`,
		"設計.md":        `設計.md`,
		"café.md":      `caf\u00e9.md`,
		"crêpe.md":     `cr\u00eape.md`,
		"éa.md":        `\u00e9a.md`,
		"\uface.md":    `\uface.md`,
		"q&answers.md": `q\u0026answers.md`,
	}
	for name, spelling := range inJSON {
		call := strings.Replace(read("/m/NAME"), "NAME", spelling, 1)
		content := record("s", "1", 1, prompt("hello")) + record("s", "2", 1, call)
		usages, _ := history.Count([]history.Store{{
			Folders: []string{folderWith(t, map[string]string{"s.jsonl": content})},
			Topics:  []history.Topic{{Files: []string{"/m/" + name}}},
		}}, history.Options{})
		if usages[0].Topics[0].Reads != 1 {
			t.Errorf("the read of %s was not counted", spelling)
		}
	}
}

func TestForksSubagentsAndDamage(t *testing.T) {
	readDeploy := read("memory/deploy.md")
	start := record("a", "p1", 2, prompt("ship it")) + record("a", "r1", 2, readDeploy)
	folder := folderWith(t, map[string]string{
		"a.jsonl":                        start + record("a", "r2", 3, readDeploy) + `{"type":"assi`,
		"a/subagents/team/agent-1.jsonl": record("a", "r3", 4, readDeploy),
		"fork.jsonl": strings.ReplaceAll(start, `"a"`, `"b"`) +
			record("b", "p2", 9, prompt("again")) + record("b", "r4", 9, readDeploy) +
			record("b", "p3", 11, prompt("bye")),
		"empty.jsonl":      "",
		"memory/log.jsonl": "not a transcript\n",
	})
	usage, problems := count(folder)

	want := history.Usage{
		Conversations: 2,
		Days:          10,
		Topics: []history.TopicUsage{
			{Path: "deploy.md", Reads: 4, LastUsed: new(time.Date(2026, time.March, 9, 12, 0, 0, 0, time.UTC))},
			{Path: "tax rules.md"},
		},
		Loads: []history.Load{
			{Task: filepath.Join(folder, "a/subagents/team/agent-1.jsonl")},
			{Task: "p1"},
			{Task: "p2"},
		},
	}
	diff := cmp.Diff(want, usage)
	if diff != "" {
		t.Errorf("usage (-want +got):\n%s", diff)
	}
	torn := history.Problem{
		Path:   filepath.Join(folder, "a.jsonl"),
		Line:   4,
		Reason: "skipped 1 line that could not be read",
	}
	diff = cmp.Diff([]history.Problem{torn}, problems)
	if diff != "" {
		t.Errorf("problems (-want +got):\n%s", diff)
	}
}

func TestEachStoreCountsOnlyItsOwnProject(t *testing.T) {
	content := record("s", "u", 1, read("memory/deploy.md")) + strings.Repeat("\n", 300<<10)
	folder := folderWith(t, map[string]string{"s.jsonl": content})
	var progress []int64
	usages, problems := history.Count([]history.Store{
		{Folders: []string{folder}, Topics: topics},
		{Folders: []string{folder}, Topics: topics},
		{Folders: []string{filepath.Join(folder, "absent")}, Topics: topics},
	}, history.Options{Progress: func(done, total int64) { progress = append(progress, done, total) }})

	for i, want := range []int{1, 1, 0} {
		if usages[i].Topics[0].Reads != want || usages[i].Conversations != want {
			t.Errorf("store %d has the usage %+v, want %d", i, usages[i], want)
		}
	}
	size := int64(len(content))
	if len(problems) > 0 || !cmp.Equal(progress, []int64{256 << 10, size, size, size}) {
		t.Errorf("problems %v and progress %v, want none and one reading of %d bytes", problems, progress, size)
	}
}

func TestAnUnreadableTranscriptIsNamed(t *testing.T) {
	folder := folderWith(t, map[string]string{
		"a.jsonl/x": "",
		"b.jsonl":   record("b", "u", 1, read("memory/deploy.md")),
	})
	usage, problems := count(folder)
	if usage.Topics[0].Reads != 1 || len(problems) != 1 || filepath.Base(problems[0].Path) != "a.jsonl" {
		t.Errorf("usage %+v, problems %+v", usage, problems)
	}
}

func TestAReadThroughASymbolicLinkCounts(t *testing.T) {
	store, err := filepath.EvalSymlinks(folderWith(t, map[string]string{"a.md": ""}))
	if err != nil {
		t.Fatal(err)
	}
	link := filepath.Join(t.TempDir(), "memory")
	err = os.Symlink(store, link)
	if err != nil {
		t.Skip("it needs symbolic links:", err)
	}
	folder := folderWith(t, map[string]string{
		"s.jsonl": record("s", "1", 1, read(link+"/a.md")) + record("s", "2", 1, bash("cat '"+link+"'/*.md")),
	})
	topic := history.Topic{Files: []string{filepath.Join(store, "a.md")}}
	stores := []history.Store{{Folders: []string{folder}, Topics: []history.Topic{topic}}}
	usages, _ := history.Count(stores, history.Options{})
	if usages[0].Topics[0].Reads != 2 {
		t.Errorf("usage %+v, want 2 reads", usages[0])
	}
}
