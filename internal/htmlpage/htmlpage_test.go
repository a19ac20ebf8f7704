package htmlpage_test

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/htmlpage"
	"github.com/claude-memories/claude-memories/internal/overview"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/validate"
)

func summarise(t *testing.T, name string, files storetest.Files) overview.Store {
	t.Helper()
	parsed := files.Read(t)
	source := overview.Source{
		Parsed:   parsed,
		PathOf:   func(path string) string { return path },
		Name:     "~/" + name,
		Title:    name,
		Commands: overview.Commands{Fix: "fix-command", Compact: "compact-command"},
	}
	return overview.Summarise(source, validate.Check(parsed, validate.Options{}))
}

func render(t *testing.T, stores ...overview.Store) string {
	t.Helper()
	page, err := htmlpage.Render(stores)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func pageOfNote(t *testing.T, note string) string {
	t.Helper()
	return render(t, summarise(t, "shop", storetest.Files{
		"MEMORY.md":    "- [Note](note.md)\n- [Tax](<tax rules.md>)\n- [Deploy](deploy.md)\n",
		"note.md":      note,
		"tax rules.md": "Round up.\n",
		"deploy.md":    "Canary first.\n",
	}))
}

func between(text, start, end string) string {
	_, text, _ = strings.Cut(text, start)
	text, _, _ = strings.Cut(text, end)
	return text
}

func TestMarkdown(t *testing.T) {
	tests := map[string]struct{ note, want string }{
		"link": {
			note: "[the *rules*](tax%20rules.md#vat)",
			want: `<a href="#s1-t2">the <em>rules</em></a>`,
		},
		"link with a space": {note: "[rules](tax rules.md)", want: `<a href="#s1-t2">rules</a>`},
		"reference link":    {note: "[how][d]\n\n[d]: deploy.md", want: `<a href="#s1-t3">how</a>`},
		"wikilink":          {note: "See [[deploy]].", want: `See <a href="#s1-t3">deploy</a>.`},
		"wikilink's alias":  {note: "See [[deploy|how]].", want: `See <a href="#s1-t3">how</a>.`},
		"embedded note":     {note: "![[deploy]]", want: `<a href="#s1-t3">deploy</a>`},
		"mention":           {note: "See `deploy.md`.", want: `<a href="#s1-t3"><code>deploy.md</code></a>`},
		"dead link": {
			note: "[old](gone.md)",
			want: `<span class="dead" title="This link leads nowhere">old</span>`,
		},
		"link in code": {note: "```\n[a](deploy.md)\n```", want: "<pre><code>[a](deploy.md)\n</code></pre>"},
		"name in indented code": {
			note: "---\ntype: user\n---\n`deploy.md`:\n\n    cat deploy.md\n",
			want: "<a href=\"#s1-t3\"><code>deploy.md</code></a>:</p>\n<pre><code>cat deploy.md\n</code></pre>",
		},
		"name in wrapped code": {note: "Run `cat\ndeploy.md now`.", want: "<code>cat deploy.md now</code>"},
		"web link":             {note: "[docs](https://docs.invalid/a)", want: `href="https://docs.invalid/a"`},
		"script link":          {note: "[run](javascript:alert(1))", want: "<p>run</p>"},
		"forged page link":     {note: "[go](\uE000#s1-t3)", want: "<p>go</p>"},
		"image": {
			note: "![logo](https://docs.invalid/a.png)",
			want: `<span class="image">[image: logo]</span>`,
		},
		"HTML":            {note: "<div>\n<b>a</b>", want: "<p>&lt;div&gt;<br>\n&lt;b&gt;a&lt;/b&gt;</p>"},
		"heading":         {note: "# Top", want: "<h2>Top</h2>"},
		"terminal escape": {note: "a\x1b[2J &#x202e;b", want: "a\uFFFD[2J \uFFFDb"},
		"costly input":    {note: strings.Repeat("<[", 5000), want: `<pre class="plain">&lt;[&lt;[`},
		"deep nesting":    {note: strings.Repeat("- ", 200) + "a", want: `<pre class="plain">- - `},
		"long list":       {note: strings.Repeat("- **a** [[deploy]]\n", 1000), want: "<li><strong>a</strong> <a "},
		"wrapped line": {
			note: strings.Repeat("word ", 14) + "ends\nhere, " + strings.Repeat("word ", 14) + "too.\n**Why:** so.",
			want: "ends\nhere, " + strings.Repeat("word ", 14) + "too.<br>\n<strong>",
		},
		"table": {
			note: "Ports:\n| a | b |\n|---|:-:|\n| `1` | [[deploy]] |",
			want: "<p>Ports:</p>\n<table><tr><th>a</th>\n<th>b</th>\n</tr>\n" +
				"<tr><td><code>1</code></td>\n<td><a href=\"#s1-t3\">deploy</a></td>\n</tr>\n</table>",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got := between(pageOfNote(t, test.note), `<div class="prose" data-searched>`, "<footer>")
			if !strings.Contains(got, test.want) {
				t.Errorf("got %s\nwant it to contain %s", got, test.want)
			}
		})
	}
}

func TestTheCutAndTheFindingsStandAtTheirLines(t *testing.T) {
	files := storetest.Numbered(203, "a note").With(storetest.Files{"t1.md": "One.\n\n\n\nSee [it](T2.md).\n"})
	page := render(t, summarise(t, "shop", files))

	atCut := between(page, `id="s1-L200"`, `id="s1-L202"`)
	for _, want := range []string{"never loads the 3 lines below", `lost" id="s1-L201"`, "compact-command"} {
		if !strings.Contains(atCut, want) {
			t.Errorf("%q is not at the cut:\n%s", want, atCut)
		}
	}
	atLink := between(page, `id="s1-t2-L5"`, `class="prose"`)
	if !strings.Contains(atLink, "T2.md") || !strings.Contains(atLink, "fix-command") {
		t.Errorf("the broken link has no finding with a command:\n%s", atLink)
	}
	if strings.Contains(page, `id="s1-t2-L1"`) {
		t.Error("the excerpt has a line that is far from the finding")
	}
}

func TestThePageIsDeterministicAndHidesSecrets(t *testing.T) {
	files := storetest.Numbered(60, "key "+storetest.Token).With(storetest.Files{
		"t0.md": "---\ndescription: " + storetest.Token + "\n---\n[[t1]] " + storetest.Token,
	})
	page := render(t, summarise(t, "shop", files))
	if page != render(t, summarise(t, "shop", files)) {
		t.Error("two renderings differ")
	}
	if strings.Contains(page, storetest.Token[8:]) {
		t.Error("the page shows a secret")
	}
}

// FuzzNote checks that no note adds an element or an attribute of its own, or a link to nowhere.
func FuzzNote(f *testing.F) {
	f.Add("---\nname: <b>\ndescription: '\"><img src=x>'\n---\n<script>1</script> [a](deploy.md \"t\")")
	f.Add("| a | [[deploy|b]] |\n|-|-|\n| ![i](x) | [w](http://a.invalid/\"x=) |\nrest")
	f.Add("> - ```\"><i>\n>   [a\nb](gone.md)\n\n1. <javascript:1> `deploy.md`\n\n<<<<<<< a\n=======\n>>>>>>> b")
	tags := regexp.MustCompile(`<([^/\s>]+)([^>]*)>`)
	allowedTags := strings.Fields(`a article b blockquote br button code details div em footer h1 h2 h3 h4 h5 h6 hr li
		nav ol option p pre rect section select small span strong summary svg table td th tr ul`)

	f.Fuzz(func(t *testing.T, note string) {
		content := between(pageOfNote(t, note), "<main>", "</main>")
		for _, tag := range tags.FindAllStringSubmatch(content, -1) {
			if !slices.Contains(allowedTags, tag[1]) || !areHarmless(tag[2], content) {
				t.Errorf("the page has the element %s", tag[0])
			}
		}
	})
}

var attributePattern = regexp.MustCompile(`([^\s=/]+)(?:="([^"]*)")?`)

func areHarmless(attributes, page string) bool {
	allowed := strings.Fields("class height hidden href id open rel start tabindex title type value width x")
	for _, attribute := range attributePattern.FindAllStringSubmatch(attributes, -1) {
		name, value := attribute[1], html.UnescapeString(attribute[2])
		isOurs := strings.HasPrefix(name, "data-") || strings.HasPrefix(name, "aria-")
		if !isOurs && !slices.Contains(allowed, name) {
			return false
		}
		if name == "href" && !leadsSomewhere(value, page) {
			return false
		}
	}
	return true
}

func leadsSomewhere(address, page string) bool {
	id, isInPage := strings.CutPrefix(address, "#")
	if isInPage {
		return strings.Contains(page, ` id="`+id+`"`)
	}
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}
