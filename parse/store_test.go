package parse_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

func topicsOf(store *parse.Store) string {
	var topics []string
	for _, topic := range store.Topics {
		if topic.Reachable {
			topics = append(topics, topic.Path)
		} else {
			topics = append(topics, "orphan "+topic.Path)
		}
	}
	return strings.Join(topics, ", ")
}

func symlink(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

func TestWhatBelongsToAStore(t *testing.T) {
	tests := map[string]struct {
		files storetest.Files
		want  string
	}{
		"chains come after direct references, and orphans last": {
			files: storetest.Files{
				"MEMORY.md": "[H](hub.md) [Z](z.md)", "hub.md": "[[leaf]] [G](../docs/g.md)", "z.md": "",
				"sub/leaf.md": "[H](../hub.md)", "a.md": "[B](b.md)", "b.md": "", "../docs/g.md": "",
			},
			want: "memory/hub.md, memory/z.md, memory/sub/leaf.md, orphan memory/a.md, orphan memory/b.md",
		},
		"some files are set aside unless something refers to them": {
			files: storetest.Files{
				"MEMORY.md": "[Old](archive/kept.md)", "archive/kept.md": "", "archive/old.md": "",
				"README.md": "", "CLAUDE.md": "", "_template.md": "", "a.txt": "",
				"logs/a.md": "", "sessions/a.md": "", "templates/a.md": "", "_drafts/a.md": "", ".trash/a.md": "",
				"agent/MEMORY.md": "", "agent/a.md": "",
			},
			want: "memory/archive/kept.md",
		},
		"MEMORY.md in the root, with a folder": {
			files: storetest.Files{
				"../MEMORY.md": "A → `memory/a.md`\nsee docs/g.md", "a.md": "", "b.md": "", "../docs/g.md": "",
			},
			want: "memory/a.md, orphan memory/b.md",
		},
		"MEMORY.md in the root, without a folder": {
			files: storetest.Files{
				"../MEMORY.md": "see docs/g.md, README.md and [[notes]]",
				"../docs/g.md": "", "../docs/other.md": "", "../README.md": "", "../notes.md": "",
			},
			want: "docs/g.md, notes.md",
		},
	}
	for name, test := range tests {
		if got := topicsOf(test.files.Read(t)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestARootWithoutGitKeepsItsDocsOut(t *testing.T) {
	files := storetest.Files{
		"../shop/MEMORY.md": "", "../shop/CHANGELOG.md": "", "../shop/docs/guide.md": "", "../shop/memory/a.md": "",
	}
	if got := topicsOf(readWith(t, files, "shop/MEMORY.md", parse.Options{})); got != "orphan shop/memory/a.md" {
		t.Errorf("the topics are %s", got)
	}
}

func TestAFileOfTheCheckoutIsNotMissing(t *testing.T) {
	files := storetest.Files{"MEMORY.md": "[P](docs/plan.md) [R](/README.md) [G](docs/gone.md)"}
	options := parse.Options{Checkout: fstest.MapFS{"docs/plan.md": {}, "README.md": {}}}
	want := "link outside, link outside, link missing docs/gone.md"
	if got := summarize(readWith(t, files, storetest.Memory, options).Memory); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestABadTopicCostsOnlyItself(t *testing.T) {
	project := storetest.Files{
		"MEMORY.md":            "[G](good.md) [F](folder.md) [L](alias.md) [V](via/x.md)",
		"good.md":              "",
		"binary.md":            "\x00\x01\x02",
		"folder.md/inside.txt": "",
		"huge.md":              strings.Repeat("x", 16<<20+1),
	}.FS()
	project["memory/pipe.md"] = &fstest.MapFile{Mode: fs.ModeNamedPipe}
	project["memory/alias.md"] = symlink("good.md")
	project["memory/out.md"] = symlink("../../private.md")
	project["memory/via"] = symlink("/etc")
	project["memory/loop.md"] = symlink("loop.md")
	project["memory/dead.md"] = symlink("gone.md")
	store, err := parse.Read(project, storetest.Memory, parse.Options{Root: "/srv/shop"})
	if err != nil {
		t.Fatal(err)
	}
	const out = "is a symbolic link out of the project, so it was not followed"
	want := []parse.Unreadable{
		{Path: "memory/binary.md", Reason: "is binary, not text"},
		{Path: "memory/dead.md", Reason: "is a symbolic link to nothing"},
		{Path: "memory/folder.md", Reason: "is not a regular file"},
		{Path: "memory/huge.md", Reason: "is larger than the limit of 16 MiB"},
		{Path: "memory/loop.md", Reason: "is a symbolic link that leads round in a circle"},
		{Path: "memory/out.md", Reason: out},
		{Path: "memory/pipe.md", Reason: "is not a regular file"},
		{Path: "memory/via/x.md", Reason: out},
	}
	if diff := cmp.Diff(want, store.Unreadable); diff != "" || topicsOf(store) != "memory/good.md" {
		t.Errorf("topics: %s\n%s", topicsOf(store), diff)
	}
}

// lockedFS refuses to open one path, as the system does for a user without permission.
type lockedFS struct {
	files  fstest.MapFS
	locked string
}

func (l lockedFS) Open(name string) (fs.File, error) {
	if name == l.locked {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return l.files.Open(name)
}

func TestWhatIsLockedIsListed(t *testing.T) {
	const denied = "cannot be read: permission denied"
	files := storetest.Files{
		"../MEMORY.md": "", "sub/a.md": "", "archive/b.md": "", "logs/run.log": "", "id_rsa": "",
	}.FS()
	tests := []parse.Unreadable{
		{Path: "memory", Reason: denied, IsFolder: true},
		{Path: "memory/sub", Reason: denied, IsFolder: true},
		{Path: "memory/archive", Reason: denied, IsFolder: true},
		{Path: "memory/logs/run.log", Reason: denied + ", so it was not searched for secrets"},
		{Path: "memory/id_rsa", Reason: denied + ", so it was not searched for secrets"},
	}
	for _, want := range tests {
		project := lockedFS{files: files, locked: want.Path}
		store, err := parse.Read(project, "MEMORY.md", parse.Options{FindAllSecrets: true})
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(store.Unreadable, []parse.Unreadable{want}) {
			t.Errorf("got %+v, want %+v", store.Unreadable, want)
		}
	}
}

func TestOtherFilesAreSearchedForSecretsOnlyOnRequest(t *testing.T) {
	const leak = "key " + storetest.Token
	files := storetest.Files{
		"MEMORY.md": "[K](archive/kept.md)", "archive/kept.md": leak, "archive/old.md": leak, "logs/run.txt": leak,
		"logs/clean.txt": "fine", "image.png": "\x00" + leak, "../outside.txt": leak,
	}.FS()
	var touched []string
	project := watchedFS{files: files, touched: &touched}
	store, err := parse.Read(project, storetest.Memory, parse.Options{})
	if err != nil || store.OtherFilesWithSecrets != nil || slices.Contains(touched, "memory/archive/old.md") {
		t.Fatalf("without the option: touched %q, %v", touched, err)
	}

	store, err = parse.Read(project, storetest.Memory, parse.Options{FindAllSecrets: true})
	if err != nil {
		t.Fatal(err)
	}
	touched = nil
	want := []string{"memory/archive/old.md key " + maskedToken, "memory/logs/run.txt key " + maskedToken}
	for _, searched := range []*parse.Store{store, storetest.Patched(t, store, nil)} {
		var got []string
		for _, file := range searched.OtherFilesWithSecrets {
			got = append(got, file.Path+" "+file.Text)
		}
		if !slices.Equal(got, want) || touched != nil {
			t.Errorf("got %q, and touched %q again", got, touched)
		}
	}
}

func TestZeroBytesHideNoSecretInALog(t *testing.T) {
	const leak = "key " + storetest.Token
	afterCrash, bareUTF16 := "\x00\x00\x00"+leak, strings.Join(strings.Split(leak, ""), "\x00")+"\x00"
	for _, raw := range []string{afterCrash, bareUTF16} {
		files := storetest.Files{"MEMORY.md": "", "logs/run.log": raw}
		store := readWith(t, files, storetest.Memory, parse.Options{FindAllSecrets: true})
		if len(store.OtherFilesWithSecrets) != 1 || store.OtherFilesWithSecrets[0].Text != "key "+maskedToken {
			t.Errorf("the secret in %q is missed", raw)
		}
	}
}

func TestLoad(t *testing.T) {
	rockets := strings.Repeat("🚀", 9)
	tests := map[string]struct {
		lines, chars int
		lost         string
	}{
		"a\nb\nc\n":                              {lines: 3, chars: 5},
		"a\nb\nc\nd\ne\n":                        {lines: 5, chars: 9, lost: "d\ne"},
		"\n\n---\nname: x\n---\n\na\nb\nc\n\n\n": {lines: 3, chars: 5},
		"a\n<!--\nlong\n\n-->\nb\nc\n":           {lines: 3, chars: 5},
		"a <!-- inline -->\n":                    {lines: 1, chars: 17},
		strings.Repeat("字", 20) + "\n":           {lines: 1, chars: 20},
		"ab\n" + rockets + "\nc\n":               {lines: 3, chars: 23, lost: rockets + "\nc"},
	}
	for text, want := range tests {
		store := storetest.Files{"MEMORY.md": text}.Read(t)
		got := store.Measure(parse.Limit{Lines: 3, Chars: 20})
		if got.Lines != want.lines || got.Chars != want.chars || store.Memory.At(got.Lost) != want.lost {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestTheLimitIsNearFromEightyPercent(t *testing.T) {
	for lines, want := range map[int]bool{159: false, 160: true} {
		load := storetest.Files{"MEMORY.md": strings.Repeat("a\n", lines)}.Read(t).Measure(parse.Limit{})
		if load.IsNearLimit() != want {
			t.Errorf("at %d lines, IsNearLimit should be %v", lines, want)
		}
	}
}
