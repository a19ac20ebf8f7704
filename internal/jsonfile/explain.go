package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// explain rewords an error of encoding/json, and adds its line and column. The error's offset counts from base.
func explain(text string, base int, err error) error {
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	endsEarly := isSyntax && strings.HasPrefix(syntax.Error(), "unexpected end")
	switch {
	case endsEarly || errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("is cut short at %s", position(text, len(strings.TrimRight(text, " \t\n"))))
	case isSyntax:
		return fmt.Errorf("is not valid JSON at %s: %w", position(text, base+int(syntax.Offset)-1), err)
	case isMismatch:
		place := position(text, base+int(mismatch.Offset)-1)
		return fmt.Errorf("has the wrong shape at %s: %s", place, Mismatch(mismatch))
	default:
		return fmt.Errorf("has the wrong shape at %s: %w", position(text, base), err)
	}
}

// Mismatch says, in JSON's terms and not Go's, what was found and what should be there.
func Mismatch(err *json.UnmarshalTypeError) string {
	var wanted string
	switch err.Type.Kind() {
	case reflect.Struct, reflect.Map:
		wanted = "an object"
	case reflect.Slice:
		wanted = "an array"
	case reflect.String:
		wanted = "a string"
	case reflect.Bool:
		wanted = "true or false"
	default:
		wanted = "a number"
	}
	if err.Field == "" {
		return fmt.Sprintf("want %s, found %s", wanted, err.Value)
	}
	return fmt.Sprintf("%q must be %s, found %s", err.Field, wanted, err.Value)
}

func position(text string, offset int) string {
	before := text[:max(0, min(offset, len(text)))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", textfile.Lines(before), utf8.RuneCountInString(line)+1)
}
