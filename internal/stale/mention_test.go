package stale

import (
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/gitlog"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

func noteWith(t *testing.T, text string) *parse.File {
	t.Helper()
	return storetest.Files{"MEMORY.md": text}.Read(t).Memory
}

func TestMentionsInLine(t *testing.T) {
	for line, want := range map[string][]string{
		"See src/a.go, (lib/b.go) and **c/d.go**.":    {"src/a.go", "lib/b.go", "c/d.go"},
		"`src/a.go:12` `src/b.rs::warm` src/c.go#L3":  {"src/a.go", "src/b.rs", "src/c.go"},
		"[src/a.go](../src/a.go#L3 \"title\")":        {"src/a.go", "../src/a.go"},
		"[a](<my docs/a.go>)":                         {"my docs/a.go", "docs/a.go"},
		"[a]: ../src/a.go":                            {"../src/a.go"},
		"`my docs/it's.go`":                           {"my docs/it's.go", "docs/it"},
		"(app/(shop)/[id]/page.tsx) (shop)/page.tsx":  {"app/(shop)/[id]/page.tsx", "(shop)/page.tsx"},
		`C:\shop\a.go:3 and src\b.go`:                 {`C:\shop\a.go`, `src\b.go`},
		"在src/a.go中，":                                 {"在src/a.go中", "src/a.go"},
		"https://example.com/a/b.go file:///shop/a.c": {"/shop/a.c"},
		"@docs/a.md, ~~b/c.go~~, 1/2, pool.go":        {"docs/a.md", "b/c.go"},
		"`Cache.warmPool(MAX_SIZE)`, `pool`, aName":   {"warmPool", "MAX_SIZE"},
		"`warm_pool.py` `HTTPClient` ``a`fooBar``":    {"HTTPClient", "fooBar"},
	} {
		var got []string
		for _, found := range mentionsInLine(line) {
			got = append(got, found.text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestDeclarations(t *testing.T) {
	for line, want := range map[string]bool{
		"func warmPool() {":                        true,
		"func (c *Cache) warmPool(size int) {":     true,
		"    async def warmPool(self):":            true,
		"export const warmPool = () => {":          true,
		"  public static List<Pool> warmPool() {":  true,
		"  warmPool(size: number): void {":         true,
		"#define warmPool 5":                       true,
		"warmPool = 5":                             true,
		"    warmPool = 5":                         false,
		"  warmPool();":                            false,
		"  return warmPool(5);":                    false,
		"  const pool = await warmPool();":         false,
		"  cache.warmPool(5);":                     false,
		"  cache->warmPool(5);":                    false,
		"  warmPool(() => {":                       false,
		"import { warmPool } from './pool'":        false,
		"import type { Pool, type warmPool } from": false,
		"from pool import warmPool":                false,
		"  id UUID DEFAULT warmPool(),":            false,
		"import warmPool;":                         false,
		"// the function warmPool fills it":        false,
	} {
		got := declaredNames(gitlog.Line{Path: "a.go", Text: line}, map[string]bool{"warmPool": true})
		if (len(got) > 0) != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestWhatIsCode(t *testing.T) {
	for file, want := range map[string]bool{
		"src/pool.go": true, "pom.xml": true, "CMakeLists.txt": true,
		"README.md": false, "memory/index.json": false, "repomix-output.xml": false,
	} {
		if got := isCode(file); got != want {
			t.Errorf("%s: got %v", file, got)
		}
	}
}

func TestWhatSpeaksOfThePast(t *testing.T) {
	const path = "src/old/was.go"
	for text, want := range map[string]bool{
		"Expiry is in PATH.":                                       false,
		"Expiry is in `PATH`, beside `removed_rows`.":              false,
		"Old rows are removed nightly. Expiry is in PATH.":         false,
		"- Expiry is in PATH\n- The cron job was removed":          false,
		"## 2026-03-02\n\nAdded.\n\n## Jobs\n\nExpiry is in PATH.": false,
		"PATH expires each row that is a day or more old.":         false,
		"PATH was the place for it.":                               true,
		"The old PATH did that.":                                   true,
		"Expiry no longer runs from PATH.":                         true,
		"The sweep in PATH, which ran nightly,\nis deleted.":       true,
		"Expiry ran from PATH. It has been removed.":               true,
		"~~Expiry is in PATH~~":                                    true,
		"`PATH` → `src/new.go`":                                    true,
		"It is promoted from PATH.":                                true,
		"PATH 已删除":                                                 true,
		"## Files changed\n\n### Jobs\n\n- PATH":                   true,
		"## Phase 2 ✅\n\nSee PATH.":                                true,
		"## Removed jobs\n\nPATH":                                  true,
		"- Added a sweep in PATH":                                  true,
		"**Old (cron):**\n- One\n  more\n\n- `PATH`":               true,
		"Checked on 2026-03-02:\n1. PATH":                          true,
		"## Files changed\n\n## Key files\n\n- PATH":               false,
		"## Updated design\n\nSee PATH.":                           false,
		"## ✅ Do\n\nRun PATH.":                                     false,
		"Old:\n- One\n\nNew:\n- PATH":                              false,
		"Old:\n- One\n\nExpiry is in PATH.":                        false,
		"- Jobs are added in PATH":                                 false,
		"- ✅ **Task 3**: a sweep in PATH":                          true,
		"- [x] Write PATH":                                         true,
		"- [ ] Write PATH":                                         false,
		"[2026-03-02 22:52] Expiry is in PATH":                     true,
		"- Since 2026-03-02, expiry is in PATH":                    false,
		"<!-- PATH -->":                                            true,
		"## Sprint of March 2, 2026\n\n### Jobs\n\nSee PATH.":      true,
	} {
		file := noteWith(t, strings.Replace(text, "PATH", path, 1))
		start := strings.Index(file.Text, path)
		if got := newTenseReader(file).isPast(parse.Span{Start: start, End: start + len(path)}); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestWhatIsALog(t *testing.T) {
	for name, want := range map[string]bool{
		"project_2026-03-02.md": true, "archive/pool.md": true, "session14_results.md": true, "deploy-log.md": true,
		"HANDOFF.md": true, "notes_20260302.md": true, "plan_august_2025.md": true,
		"old/cache.md": true, "old-api/cache.md": false,
		"log-levels.md": false, "catalog.md": false, "issue_2026.md": false, "port-2020.md": false, "MEMORY.md": false,
	} {
		if got := isLog(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func leavesProject(read reading) bool {
	return strings.HasPrefix(read.path, "../") || strings.HasPrefix(read.path, "/")
}

func FuzzMentions(f *testing.F) {
	f.Add("# 2026-03\n[a/b](<../c d/e.go#L1>) `f/g.go:2` (h\\i) 在j/k中 `warmPool` ~~l/m~~ →\n[x]: /n/o\n")
	f.Fuzz(func(t *testing.T, text string) {
		store, err := parse.Read(storetest.Files{"MEMORY.md": text}.FS(), storetest.Memory, parse.Options{})
		if err != nil {
			t.Skip("it is not text")
		}
		tense := newTenseReader(store.Memory)
		for found := range mentionsIn(store.Memory) {
			if found.text == "" || store.Memory.At(found.span) != found.text {
				t.Errorf("%q is not at %v", found.text, found.span)
			}
			tense.isPast(found.span)
			readings := readingsOf(found, "memory", []string{"/shop"})
			if slices.ContainsFunc(readings, leavesProject) {
				t.Errorf("%q is read as %+v", found.text, readings)
			}
		}
	})
}

func FuzzDeclares(f *testing.F) {
	f.Add("func (c *Cache) warmPool(size int) { static int MAX_SIZE = 5;")
	f.Fuzz(func(t *testing.T, line string) {
		for _, name := range identifiers(line) {
			if declares(line, name) && isComment(strings.TrimSpace(line)) {
				t.Errorf("the comment %q declares %s", line, name.In(line))
			}
		}
	})
}
