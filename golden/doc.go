// Package golden tests the program from outside: scripts with their expected
// output, the examples in the docs, the real kernel, and the tools that it fits into.
//
// To accept new output, run `go test ./golden -update` and read the diff.
package golden
