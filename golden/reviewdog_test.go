package golden

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

type reviewComment struct {
	ID        int    `json:"id"`
	Path      string `json:"path"`
	StartLine int    `json:"start_line,omitempty"`
	Line      int    `json:"line"`
	Body      string `json:"body"`
}

// A pullRequest is as much of GitHub's API as reviewdog needs to review one.
type pullRequest struct {
	diff string

	mutex    sync.Mutex
	comments []reviewComment
	posted   int
}

func (pr *pullRequest) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	pr.mutex.Lock()
	defer pr.mutex.Unlock()
	route := r.Method + " " + strings.TrimPrefix(r.URL.Path, "/repos/test/shop")
	deleted, isDeletion := strings.CutPrefix(route, "DELETE /pulls/comments/")
	switch {
	case route == "GET ":
		_, _ = w.Write([]byte(`{"html_url": "http://` + r.Host + `"}`))
	case route == "GET /pulls/1":
		_, _ = w.Write([]byte(pr.diff))
	case route == "GET /pulls/1/comments":
		_ = json.NewEncoder(w).Encode(pr.comments)
	case route == "POST /pulls/1/reviews":
		var review struct{ Comments []reviewComment }
		_ = json.NewDecoder(r.Body).Decode(&review) // the test then misses the comments
		for _, comment := range review.Comments {
			pr.posted++
			comment.ID = pr.posted
			pr.comments = append(pr.comments, comment)
		}
	case isDeletion:
		isDeleted := func(comment reviewComment) bool { return strconv.Itoa(comment.ID) == deleted }
		pr.comments = slices.DeleteFunc(pr.comments, isDeleted)
	default:
		http.Error(w, route, http.StatusNotImplemented)
	}
}

// openPullRequest commits a project's files as a pull request that adds them all, and points reviewdog at it.
func openPullRequest(t *testing.T, p *project) *pullRequest {
	t.Helper()
	need(t, "reviewdog", "bash")
	p.must("", "git", "commit", "--quiet", "--allow-empty", "--message", "Start")
	p.must("", "git", "update-ref", "refs/remotes/origin/main", "HEAD")
	p.commit()
	pr := &pullRequest{diff: p.must("", "git", "diff", "origin/main", "HEAD")}
	server := httptest.NewServer(pr)
	t.Cleanup(server.Close)
	p.env = append(p.env, "GITHUB_API="+server.URL+"/", "REVIEWDOG_GITHUB_API_TOKEN=none",
		"CI_REPO_OWNER=test", "CI_REPO_NAME=shop", "CI_PULL_REQUEST=1", "CI_COMMIT=HEAD")
	return pr
}

// acceptSuggestions does what GitHub's button does: it puts each suggestion in place of the lines of its comment.
func (pr *pullRequest) acceptSuggestions(t *testing.T, p *project) {
	t.Helper()
	pr.mutex.Lock()
	defer pr.mutex.Unlock()
	suggestion := regexp.MustCompile("(?s)```suggestion\n(.*?)```")
	slices.SortFunc(pr.comments, func(a, b reviewComment) int { return b.Line - a.Line })
	for _, comment := range pr.comments {
		found := suggestion.FindAllStringSubmatch(comment.Body, -1)
		if len(found) > 1 || strings.Contains(comment.Body, "suggestion error") {
			t.Errorf("this cannot be accepted as a whole:\n%s", comment.Body)
		}
		if len(found) == 0 {
			continue
		}
		first := comment.StartLine
		if first == 0 {
			first = comment.Line
		}
		lines := slices.Collect(strings.Lines(read(t, filepath.Join(p.dir, comment.Path))))
		lines = slices.Replace(lines, first-1, comment.Line, found[0][1])
		p.write(storetest.Files{"../" + comment.Path: strings.Join(lines, "")})
	}
}

// wantSameAsPatch checks that the work tree has the changes that a command's patch makes, and that there are some.
func wantSameAsPatch(t *testing.T, p *project, args ...string) {
	t.Helper()
	accepted := p.must("", "git", "diff")
	p.must("", "git", "checkout", "--", ".")
	p.must(p.must("", program, append(args, "--format", "diff")...), "git", "apply")
	if diff := cmp.Diff(p.must("", "git", "diff"), accepted); diff != "" || accepted == "" {
		t.Errorf("the suggestions differ from the patch (-patch +accepted):\n%s", diff)
	}
}

func TestTheReviewdogRecipeKeepsTheCommentsOfBothRuns(t *testing.T) {
	p := withExamples(t)
	p.write(storetest.Files{
		"../.deltamind/snapshot.json": read(t, "../examples/snapshot.json"),
		"../examples/memory/extra.md": "An orphan.\n",
	})
	pr := openPullRequest(t, p)
	for range 2 {
		p.must("", "bash", "-ec", recipes(t, "reviewdog")[0])
	}
	pr.mutex.Lock()
	defer pr.mutex.Unlock()
	var bodies strings.Builder
	for _, comment := range pr.comments {
		bodies.WriteString(comment.Body)
	}
	wantIn(t, bodies.String(), "ORPHAN_TOPIC_FILE", "Create examples/memory/", "eight times")
	if pr.posted != len(pr.comments) {
		t.Errorf("%d comments were posted, and %d are left", pr.posted, len(pr.comments))
	}
}

const toPullRequest = " --format rdjsonl | reviewdog -f=rdjsonl -filter-mode=nofilter -reporter=github-pr-review"

func TestAcceptedFixesDoWhatThePatchDoes(t *testing.T) {
	p := newProject(t, storetest.Files{
		"MEMORY.md": "- [Café](A.md) and [B](B.md)\n- [C](c.md) — sea\n- [C](c.md) — sea\n",
		"a.md":      "A.\n",
		"b.md":      "B.\n",
		"c.md":      "C.\n",
	})
	pr := openPullRequest(t, p)
	p.must("", "bash", "-c", program+" validate --notes"+toPullRequest)
	pr.acceptSuggestions(t, p)
	wantSameAsPatch(t, p, "validate", "--notes")
}

func TestAnAcceptedUpdateDoesWhatThePatchDoes(t *testing.T) {
	const rule = "Retry failed payment webhooks five times"
	p := newProject(t, storetest.Files{
		"MEMORY.md":        "- [Webhooks](webhooks.md) — " + rule + "\n",
		"webhooks.md":      "---\ndescription: " + rule + "\n---\n\nSignatures come first.\n\n" + rule + ".\n",
		"../snapshot.json": read(t, "../examples/snapshot.json"),
	})
	pr := openPullRequest(t, p)
	p.must("", "bash", "-c", program+" suggest snapshot.json"+toPullRequest)
	pr.acceptSuggestions(t, p)
	if text := read(t, filepath.Join(p.dir, "memory", "webhooks.md")); strings.Count(text, "eight times") != 2 {
		t.Errorf("the topic is half updated:\n%s", text)
	}
	wantIn(t, read(t, filepath.Join(p.dir, "memory", "MEMORY.md")), "eight times")
}

func TestReviewFormatsGivePathsFromTheRootWithLinksResolved(t *testing.T) {
	p := newProject(t, storetest.Files{"../docs/index.md": "- [Gone](gone.md)\n", "a.md": ""})
	if err := os.Symlink("../docs/index.md", filepath.Join(p.dir, "memory", "MEMORY.md")); err != nil {
		t.Skip("it needs symbolic links:", err)
	}
	p.dir = filepath.Join(p.dir, "memory")
	for format, want := range map[string]string{
		"github":  "file=docs/index.md,",
		"sarif":   `"uri": "docs/index.md"`,
		"rdjsonl": `"path":"docs/index.md"`,
		"json":    `"path": "a.md"`,
	} {
		output, _ := p.try(program, "validate", "--format", format)
		wantIn(t, output, want)
	}
}
