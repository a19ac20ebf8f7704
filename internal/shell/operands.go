package shell

import "slices"

// Operands returns the arguments that are neither flags nor quoted text. For "git -C app push origin",
// they are "push" and "origin". Only the flags that usually come before a subcommand are known to take a value.
func (c Command) Operands() []string {
	withValue := []string{"-C", "-c", "-R", "--repo", "--filter", "--dir", "--prefix", "--context", "--namespace"}
	var operands []string
	for i, arg := range c.Args {
		isValue := i > 0 && slices.Contains(withValue, c.Args[i-1].Text)
		if !arg.IsFlag() && !arg.Quoted && !isValue {
			operands = append(operands, arg.Text)
		}
	}
	return operands
}

// HasFlag reports whether the command has any of the flags.
func (c Command) HasFlag(flags ...string) bool {
	return slices.ContainsFunc(c.Args, func(arg Word) bool { return slices.Contains(flags, arg.Text) })
}
