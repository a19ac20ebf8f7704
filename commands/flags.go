package commands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/english"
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

// formatFlags offers text, JSON and any further formats. The choice is stored in chosen.
func formatFlags(chosen *format, further ...format) []cli.Flag {
	*chosen = formatText
	return []cli.Flag{
		choiceFlag("format", "print as `FORMAT`", chosen, append([]format{formatText, formatJSON}, further...)...),
		&cli.BoolFlag{Name: "json", Usage: "short for --format json", DisableDefaultText: true, Action: func(c *cli.Context, on bool) error {
			if on && c.IsSet("format") && *chosen != formatJSON {
				return hinted(fmt.Errorf("--json contradicts --format %s", *chosen), "give one of them")
			} else if on {
				*chosen = formatJSON
			}
			return nil
		}},
	}
}

// choiceFlag takes one of a closed set. What chosen holds beforehand is the default.
func choiceFlag[Choice ~string](name, usage string, chosen *Choice, choices ...Choice) cli.Flag {
	listed := english.List(choices, "or")
	return &cli.StringFlag{Name: name, Usage: usage + ": " + listed, DefaultText: string(*chosen), Action: func(_ *cli.Context, typed string) error {
		if *chosen = Choice(strings.ToLower(strings.TrimSpace(typed))); !slices.Contains(choices, *chosen) {
			return unknown("--"+name, typed, choices, "use "+listed)
		}
		return nil
	}}
}

// countFlag takes a whole number that is no less than least.
func countFlag(name, usage, defaultText string, least int, set func(int)) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, DefaultText: defaultText, Action: func(_ *cli.Context, typed string) error {
		count, err := strconv.Atoi(strings.TrimSpace(typed))
		if err != nil || count < least {
			return hinted(fmt.Errorf("--%s cannot be %q", name, typed), "give a whole number, %d or more", least)
		}
		set(count)
		return nil
	}}
}

func switchFlag(name, usage string, on *bool) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: on, DisableDefaultText: true}
}

// pathFlag refuses an empty value, which is what an unset shell variable gives.
func pathFlag(name, usage string, path *string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, Destination: path, TakesFile: true, Action: func(_ *cli.Context, typed string) error {
		if typed == "" {
			return hinted(fmt.Errorf("--%s is empty", name), "give a path, or leave the flag out")
		}
		return nil
	}}
}

func memoryFlag(path *string) cli.Flag {
	return pathFlag("memory", "use the store at `PATH`", path)
}

func budgetFlag(usage string, budget **int) cli.Flag {
	return countFlag("budget", usage, "", 0, func(tokens int) { *budget = &tokens })
}

func limitFlags(limit *parse.Limit) []cli.Flag {
	return []cli.Flag{
		countFlag("max-lines", "take the load limit to be `N` lines", strconv.Itoa(claudecode.MaxLines), 1, func(n int) { limit.Lines = n }),
		countFlag("max-chars", "take the load limit to be `N` characters", strconv.Itoa(claudecode.MaxChars), 1, func(n int) { limit.Chars = n }),
	}
}

// described joins a command's help text and its examples.
func described(text string, examples ...string) string {
	return text + "\n\nExample:\n  " + strings.Join(examples, "\n  ")
}
