package route

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/claude-memories/claude-memories/index"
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
		// A mistyped "want" must not pass for a prompt that needs nothing.
		if strings.TrimSpace(record.Value.Prompt) == "" || record.Value.Want == nil {
			return nil, fmt.Errorf(`has a fault on line %d: it needs a "prompt" and a "want" list, which may be empty`, record.Line)
		}
		cases[i] = Case{record.Line, record.Value.Prompt, cleanPaths(record.Value.Want), cleanPaths(record.Value.Also)}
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
	// First is the share of needful prompts whose first result is wanted, and Found of those with a wanted one in the first five.
	First *float64 `json:"first"`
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

// Evaluate plans each case, and scores the results: by default the first five, with either matcher.
func (r *Router) Evaluate(cases []Case, options Options) Score {
	options.Limit = cmp.Or(options.Limit, defaultLimit)
	score := Score{Misses: []Miss{}, UnknownPaths: r.unknownPaths(cases)}
	var first, found, quiet, results, good, picks int
	for _, c := range cases {
		plan := r.Plan(c.Prompt, options)
		isWanted := func(file string) bool { return slices.Contains(c.Want, file) }
		got := pathsOf(plan.OnDemand)
		results += len(got)
		for _, file := range got {
			if isWanted(file) || slices.Contains(c.Also, file) {
				good++
			}
		}
		if len(c.Want) == 0 {
			score.Idle++
		} else {
			score.Needful++
			picks += len(got)
		}
		switch {
		case len(c.Want) == 0 && len(got) == 0:
			quiet++
		case len(got) > 0 && isWanted(got[0]):
			first++
			found++
		case slices.ContainsFunc(got, isWanted):
			found++
		default:
			score.Misses = append(score.Misses, Miss{c, got})
		}
	}
	score.First, score.Found, score.Picks = ratio(first, score.Needful), ratio(found, score.Needful), ratio(picks, score.Needful)
	score.Quiet, score.Precision = ratio(quiet, score.Idle), ratio(good, results)
	return score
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

func (r *Router) unknownPaths(cases []Case) []string {
	unknown := []string{}
	for _, c := range cases {
		for _, file := range slices.Concat(c.Want, c.Also) {
			isKnown := slices.ContainsFunc(r.entries, func(entry index.Entry) bool { return cleanPath(entry.Path) == file })
			if !isKnown && !slices.Contains(unknown, file) {
				unknown = append(unknown, file)
			}
		}
	}
	return unknown
}
