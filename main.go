// Command claude-memories parses, indexes, validates and routes the memory stores of coding agents.
package main

import (
	"os"

	"github.com/claude-memories/claude-memories/commands"
)

func main() {
	os.Exit(commands.Run(os.Args[1:]))
}
