package commands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/parse"
)

// A format is a way to print a command's result.
type format string

const (
	formatText    format = "text"
	formatJSON    format = "json"
	formatJSONL   format = "jsonl"
	formatGitHub  format = "github"
	formatSARIF   format = "sarif"
	formatRDJSONL format = "rdjsonl"
	formatDiff    format = "diff"
)

// formatFlags returns --format and --json, which offer text, JSON and any further formats.
func formatFlags(chosen *format, further ...format) []cli.Flag {
	*chosen = formatText
	chooseJSON := func(c *cli.Context, on bool) error {
		if !on {
			return nil
		}
		if c.IsSet("format") && *chosen != formatJSON {
			return hint.Add(fmt.Errorf("--json contradicts --format %s", *chosen), "give one of them")
		}
		*chosen = formatJSON
		return nil
	}
	return []cli.Flag{
		choiceFlag("format", "print as `FORMAT`", chosen, append([]format{formatText, formatJSON}, further...)...),
		&cli.BoolFlag{Name: "json", Usage: "short for --format json", DisableDefaultText: true, Action: chooseJSON},
	}
}

// choiceFlag takes one value of a closed set. The value that chosen has beforehand is the default.
func choiceFlag[Choice ~string](name, usage string, chosen *Choice, choices ...Choice) cli.Flag {
	listed := listChoices(choices)
	choose := func(_ *cli.Context, typed string) error {
		*chosen = Choice(strings.ToLower(strings.TrimSpace(typed)))
		if !slices.Contains(choices, *chosen) {
			return unknown("--"+name, typed, choices, "use "+listed)
		}
		return nil
	}
	return &cli.StringFlag{Name: name, Usage: usage + ": " + listed, DefaultText: string(*chosen), Action: choose}
}

// listChoices returns "a, b or c", however many choices there are.
func listChoices[Choice ~string](choices []Choice) string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// countFlag takes a whole number that is at least minimum, and passes it to set.
func countFlag(name, usage, defaultText string, minimum int, set func(int)) cli.Flag {
	read := func(_ *cli.Context, typed string) error {
		count, err := strconv.Atoi(strings.TrimSpace(typed))
		if err != nil || count < minimum {
			return hint.Add(fmt.Errorf("--%s cannot be %q", name, typed), "give a whole number, %d or more", minimum)
		}
		set(count)
		return nil
	}
	return &cli.StringFlag{Name: name, Usage: usage, DefaultText: defaultText, Action: read}
}

// switchFlag takes no value.
func switchFlag(name, usage string, on *bool) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: on, DisableDefaultText: true}
}

// pathFlag takes a path. It refuses an empty one, which is what an unset shell variable gives.
func pathFlag(name, usage string, path *string) cli.Flag {
	refuseEmpty := func(_ *cli.Context, typed string) error {
		if typed == "" {
			return hint.Add(fmt.Errorf("--%s is empty", name), "give a path, or leave the flag out")
		}
		return nil
	}
	return &cli.StringFlag{Name: name, Usage: usage, Destination: path, TakesFile: true, Action: refuseEmpty}
}

// budgetFlag leaves *budget nil unless it is given, because 0 is a budget too.
func budgetFlag(usage string, budget **int) cli.Flag {
	return countFlag("budget", usage, "", 0, func(tokens int) { *budget = &tokens })
}

// limitFlags returns --max-lines and --max-chars.
func limitFlags(limit *parse.Limit) []cli.Flag {
	return []cli.Flag{
		countFlag("max-lines", "take the load limit to be `N` lines", strconv.Itoa(claudecode.MaxLines), 1,
			func(lines int) { limit.Lines = lines }),
		countFlag("max-chars", "take the load limit to be `N` characters", strconv.Itoa(claudecode.MaxChars), 1,
			func(chars int) { limit.Chars = chars }),
	}
}

// described joins a command's help text and its examples.
func described(text string, examples ...string) string {
	return text + "\n\nExample:\n  " + strings.Join(examples, "\n  ")
}
