package jsonfile

import "fmt"

// A value of two bytes can take hundreds when it is decoded, so MaxBytes alone does not bound memory.
// These limits are far above any real input.
const (
	maxListLength = 250_000
	maxValues     = 5_000_000
)

// checkCounts refuses text that has too many values, by counting its commas and brackets.
// It leaves every other fault to encoding/json.
func checkCounts(text string) error {
	if len(text) < maxListLength {
		return nil
	}
	// commas holds a count for each array or object that is open.
	var commas []int
	values := 0
	for i := 0; i < len(text); i++ {
		innermost := len(commas) - 1
		c := text[i]
		switch {
		case c == '"':
			i = endOfString(text, i) - 1
		case c == '[' || c == '{':
			commas = append(commas, 0)
			values++
		case innermost < 0:
		case c == ']' || c == '}':
			commas = commas[:innermost]
		case c == ',':
			commas[innermost]++
			values++
			if commas[innermost] >= maxListLength {
				return listTooLong()
			}
		}
		if values > maxValues {
			return fmt.Errorf("has more than the limit of %d JSON values", maxValues)
		}
	}
	return nil
}

func listTooLong() error {
	return fmt.Errorf("has a list of more than the limit of %d items", maxListLength)
}
