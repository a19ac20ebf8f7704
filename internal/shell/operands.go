package shell

import "slices"

// Operands returns the arguments that are neither flags nor quoted text. For "git -C app push origin",
// they are "push" and "origin". Only the flags that usually come before a subcommand are known to take a value.
func (c Command) Operands() []string {
	var operands []string
	for i, arg := range c.Args {
		if c.isOperand(i) {
			operands = append(operands, arg.Text)
		}
	}
	return operands
}

// FromOperand returns the command that starts at one of the operands, counted from 0.
func (c Command) FromOperand(position int) (Command, bool) {
	for i := range c.Args {
		if !c.isOperand(i) {
			continue
		}
		if position == 0 {
			return commandOf(c.Args[i:]), true
		}
		position--
	}
	return Command{}, false
}

func (c Command) isOperand(i int) bool {
	withValue := []string{
		"-C", "-c", "-F", "-R", "--repo", "--filter", "--workspace", "--dir", "--prefix", "--context", "--namespace",
	}
	isValue := i > 0 && slices.Contains(withValue, c.Args[i-1].Text)
	return !c.Args[i].IsFlag() && !c.Args[i].Quoted && !isValue
}

// HasFlag reports whether the command has any of the flags.
func (c Command) HasFlag(flags ...string) bool {
	return slices.ContainsFunc(c.Args, func(arg Word) bool { return slices.Contains(flags, arg.Text) })
}
