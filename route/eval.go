package route

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// Case is a prompt with the topics that it needs, by their paths in the table.
type Case struct {
	// Line is where the case starts in its file.
	Line   int    `json:"line"`
	Prompt string `json:"prompt"`
	// Want is empty for a prompt that needs nothing.
	Want []string `json:"want"`
	// Also lists topics that are reasonable, though not needed.
	Also []string `json:"also"`
}

// ReadCases reads JSON Lines of cases.
// An error completes a sentence that starts with the file's name.
func ReadCases(data []byte) ([]Case, error) {
	records, err := jsonfile.Records[Case](data)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, errors.New("holds no prompt")
	}
	cases := make([]Case, len(records))
	for i, record := range records {
		read := record.Value
		// A mistyped "want" must not pass for a prompt that needs nothing.
		if strings.TrimSpace(read.Prompt) == "" || read.Want == nil {
			const needs = `it needs a "prompt" and a "want" list, which may be empty`
			return nil, fmt.Errorf("has a fault on line %d: %s", record.Line, needs)
		}
		cases[i] = Case{
			Line:   record.Line,
			Prompt: read.Prompt,
			Want:   cleanPaths(read.Want),
			Also:   cleanPaths(read.Also),
		}
	}
	return cases, nil
}

func cleanPaths(paths []string) []string {
	clean := make([]string, len(paths))
	for i, written := range paths {
		clean[i] = cleanPath(strings.TrimSpace(written))
	}
	return clean
}

func cleanPath(written string) string {
	return norm.NFC.String(path.Clean(strings.ReplaceAll(written, `\`, "/")))
}

// Score is how well a router serves some cases. A share is nil if no case counts towards it.
type Score struct {
	// Needful counts the prompts that want a topic, and Idle the others.
	Needful int `json:"needful"`
	Idle    int `json:"idle"`
	// First is the share of needful prompts whose first result is wanted.
	First *float64 `json:"first"`
	// Found is the share of needful prompts with a wanted topic among their results.
	Found *float64 `json:"found"`
	// Quiet is the share of idle prompts that get nothing.
	Quiet *float64 `json:"quiet"`
	// Precision is the share of all results that are wanted or reasonable.
	Precision *float64 `json:"precision"`
	// Picks is the mean number of results for a needful prompt.
	Picks  *float64 `json:"picks"`
	Misses []Miss   `json:"misses"`
	// UnknownPaths are named by a case, and are in no layer.
	UnknownPaths []string `json:"unknownPaths"`
}

// Miss is a needful prompt that got nothing that it wants, or an idle one that got something.
type Miss struct {
	Case
	Got []string `json:"got"`
}

// Evaluate plans each case, and scores the results. By default it looks at the first five, with either matcher.
func (r *Router) Evaluate(cases []Case, options Options) Score {
	options.Limit = cmp.Or(options.Limit, defaultLimit)
	var counts tally
	misses := []Miss{}
	for _, c := range cases {
		got := pathsOf(r.Plan(c.Prompt, options).OnDemand)
		counts.add(c, got)
		if !c.isServedBy(got) {
			misses = append(misses, Miss{Case: c, Got: got})
		}
	}
	return Score{
		Needful:      counts.needful,
		Idle:         counts.idle,
		First:        ratio(counts.first, counts.needful),
		Found:        ratio(counts.found, counts.needful),
		Quiet:        ratio(counts.quiet, counts.idle),
		Precision:    ratio(counts.goodResults, counts.results),
		Picks:        ratio(counts.needfulResults, counts.needful),
		Misses:       misses,
		UnknownPaths: r.unknownPaths(cases),
	}
}

func (c Case) wants(file string) bool { return slices.Contains(c.Want, file) }

// isServedBy reports whether the results have a wanted topic, or are empty where none is wanted.
func (c Case) isServedBy(results []string) bool {
	if len(c.Want) == 0 {
		return len(results) == 0
	}
	return slices.ContainsFunc(results, c.wants)
}

// A tally counts what the shares of a [Score] are made from.
type tally struct {
	needful, first, found                int
	idle, quiet                          int
	results, goodResults, needfulResults int
}

func (t *tally) add(c Case, results []string) {
	t.results += len(results)
	for _, file := range results {
		if c.wants(file) || slices.Contains(c.Also, file) {
			t.goodResults++
		}
	}
	if len(c.Want) == 0 {
		t.idle++
		if c.isServedBy(results) {
			t.quiet++
		}
		return
	}
	t.needful++
	t.needfulResults += len(results)
	if c.isServedBy(results) {
		t.found++
	}
	if len(results) > 0 && c.wants(results[0]) {
		t.first++
	}
}

func pathsOf(matches []Match) []string {
	paths := make([]string, len(matches))
	for i, match := range matches {
		paths[i] = cleanPath(match.Entry.Path)
	}
	return paths
}

func ratio(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

// unknownPaths lists, once each, the paths that a case names and no entry has.
func (r *Router) unknownPaths(cases []Case) []string {
	seen := map[string]bool{}
	for _, entry := range r.merged.entries {
		seen[cleanPath(entry.Path)] = true
	}
	unknown := []string{}
	for _, c := range cases {
		for _, file := range slices.Concat(c.Want, c.Also) {
			if !seen[file] {
				seen[file] = true
				unknown = append(unknown, file)
			}
		}
	}
	return unknown
}
