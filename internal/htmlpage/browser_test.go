package htmlpage_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/claude-memories/claude-memories/internal/history"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

// A browser is a headless Chromium with one page open.
type browser struct {
	t   *testing.T
	ctx context.Context

	mutex sync.Mutex
	// incidents lists every request that the page made and everything that it wrote to the console.
	incidents []string
}

func findBrowser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err == nil {
			return path
		}
	}
	if os.Getenv("CLAUDE_MEMORIES_REQUIRE_TOOLS") != "" {
		t.Fatal("it needs chromium")
	}
	t.Skip("it needs chromium, which .ci/run provides")
	return ""
}

// open saves the page as a file and opens it. chromedp turns off the browser's sandbox only when it runs as root.
func open(t *testing.T, page string) *browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WindowSize(1200, 800),
		chromedp.StartTimeout(2*time.Minute),
	)
	file := filepath.Join(t.TempDir(), "memory.html")
	err := os.WriteFile(file, []byte(page), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()

	b := &browser{t: t}
	ctx, cancelTimeout := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancelTimeout)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) { b.record(event, address) }))
	t.Cleanup(closeTab)
	b.ctx = ctx
	b.do(chromedp.Navigate(address))
	return b
}

func (b *browser) record(event any, pageAddress string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if event.Request.URL != pageAddress {
			b.incidents = append(b.incidents, "request for "+event.Request.URL)
		}
	case *log.EventEntryAdded:
		b.incidents = append(b.incidents, "log: "+event.Entry.Text)
	case *runtime.EventExceptionThrown:
		b.incidents = append(b.incidents, fmt.Sprint("exception on line ", event.ExceptionDetails.LineNumber+1))
	case *runtime.EventConsoleAPICalled:
		b.incidents = append(b.incidents, fmt.Sprint("console.", event.Type))
	}
}

func (b *browser) incidentsSoFar() []string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return slices.Clone(b.incidents)
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	err := chromedp.Do(b.ctx, steps...)
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// searchFor types a query after the shortcut "/". chromedp types the slash too, although the page cancels that.
func (b *browser) searchFor(query string) {
	b.t.Helper()
	b.press("/" + kb.Backspace + query)
}

func (b *browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// expect waits until the visible elements that match a selector have exactly these texts.
func (b *browser) expect(selector string, want ...string) {
	b.t.Helper()
	const script = `[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent.trim())`
	deadline := time.Now().Add(30 * time.Second)
	for {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](fmt.Sprintf(script, selector)))
		if err == nil && slices.Equal(got, want) {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%s shows %q, want %q (error %v, incidents %q)", selector, got, want, err, b.incidentsSoFar())
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func TestThePageInABrowser(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		t.Errorf("the page loaded %s", request.URL)
	}))
	defer server.Close()
	markup := `</script><img src="` + server.URL + `/tag.png" onerror="console.error(1)">`
	shop := summarise(t, "shop", storetest.Files{
		"MEMORY.md": "- [Deploy](deploy.md) — releases\n- [Cache](cache.md) — expiry\n- [Tax](tax.md) — rounding\n",
		"deploy.md": "Start the canary at the café, then flush the [[cache]].\n",
		"cache.md":  markup + "\n\n![pixel](" + server.URL + "/pixel.png) [run](javascript:console.error(2))\n",
		"tax.md":    "Round up.\n",
	})
	shop.SetUsage(history.Usage{Conversations: 1, Topics: []history.TopicUsage{{Reads: 1}, {}, {Shown: 2}}})
	blog := summarise(t, "blog", storetest.Files{"MEMORY.md": "# Blog\n- [Drafts](gone.md)\n"})
	blog.SetUsage(history.Usage{})
	b := open(t, render(t, shop, blog))

	// Search all stores and open the match, by keyboard.
	b.expect(".stores a", "shop", "blog")
	b.searchFor("CAFE canary")
	b.expect("#results b", "Deploy")
	b.expect("#results mark", "café")
	b.press(kb.ArrowDown + kb.Enter)
	b.expect("h1:focus", "Deploy")
	b.expect(".topics b", "Deploy")

	// Follow a link to a note whose markup must stay text, and then its backlink.
	b.click("#s1-t1 .prose a")
	b.expect("h1", "Cache")
	b.expect(".prose p", markup, "[image: pixel] run")
	b.expect(".prose a")
	b.expect("footer a", "MEMORY.md, line 2", "Deploy")
	b.click("#s1-t2 footer a")
	b.expect(".line:focus", "- [Cache](cache.md) — expiry")

	// Clear the search, and sort by size and then by use.
	b.searchFor("")
	b.expect(".topics b", "Deploy", "Cache", "Tax")
	b.do(chromedp.Focus(chromedp.CSS("#s1-topics select")))
	b.press(kb.ArrowDown)
	b.expect(".topics b", "Cache", "Deploy", "Tax")
	b.press(kb.End + kb.ArrowUp)
	b.expect(".topics b", "Tax", "Deploy", "Cache")

	// Go from a finding to its line.
	b.click(".brand")
	b.click(`.stores a[href="#s2"]`)
	b.click("#s2 .group.error a")
	b.expect(".line.error:focus", "- [Drafts](gone.md)")

	// On a phone, the topics and the overview take turns.
	b.do(chromedp.EmulateViewport(360, 700))
	b.click(".brand")
	b.click(`.stores a[href="#s1"]`)
	b.expect("h1", "shop")
	b.expect(".topics b")
	b.click(`a[href="#s1-topics"]`)
	b.expect(".topics b", "Tax", "Deploy", "Cache")
	b.expect("h1")

	incidents := b.incidentsSoFar()
	if len(incidents) > 0 {
		t.Errorf("the page was not silent: %q", incidents)
	}
}

// The policy is the last line of defence. This test also shows that the other one would notice an incident.
func TestThePolicyStopsMarkupThatGetsIn(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		t.Errorf("the page loaded %s", request.URL)
	}))
	defer server.Close()
	injected := `<main><img src="` + server.URL + `/a.png"><script>document.body.remove()</script>`
	b := open(t, strings.Replace(pageOfNote(t, "Text."), "<main>", injected, 1))

	b.expect("h1", "shop")
	incidents := strings.Join(b.incidentsSoFar(), "\n")
	if !strings.Contains(incidents, "Content Security Policy") {
		t.Errorf("the browser reported no violation, only: %s", incidents)
	}
}
