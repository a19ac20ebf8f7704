package commands

import "github.com/urfave/cli/v2"

func (inv *invocation) manCommand() *cli.Command {
	return &cli.Command{
		Name:        "man",
		Usage:       "print the manual page",
		Description: described("It is in roff, for man.", "claude-memories man | man -l -"),
		Action: func(c *cli.Context) error {
			page, err := c.App.ToManWithSection(1)
			if err != nil {
				return err
			}
			return inv.print(page)
		},
	}
}
