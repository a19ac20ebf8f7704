package commands_test

import (
	"fmt"
	"os"

	"github.com/claude-memories/claude-memories/commands"
)

func ExampleCommand() {
	command := commands.Command{Stdout: os.Stdout, Stderr: os.Stderr, Dir: "../examples"}
	code := command.Run([]string{"validate", "memory"})
	fmt.Println("exit code", code)
	// Output:
	// No problems in 4 topics.
	// exit code 0
}
