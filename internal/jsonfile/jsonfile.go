// Package jsonfile reads JSON as people save it, and says where it is wrong.
package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// MaxBytes is the size of the largest snapshot, or other input, that is read.
const MaxBytes = 64 << 20

// Decode reads one JSON value, in any encoding that textfile knows.
// An error completes a sentence that starts with the file's name.
func Decode[Value any](data []byte) (Value, error) {
	var value Value
	text, err := textfile.Decode(string(data))
	if err != nil {
		return value, err
	}
	if strings.TrimSpace(text) == "" {
		return value, errors.New("is empty")
	}
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return value, explain(text, 0, err)
	}
	return value, nil
}

// Record is one value of a list, with the line on which it starts.
type Record[Value any] struct {
	Line  int
	Value Value
}

// Records reads a list of objects, given as JSON Lines, as an array, or as
// indented objects one after another, which is what jq prints.
func Records[Value any](data []byte) ([]Record[Value], error) {
	text, err := textfile.Decode(string(data))
	if err != nil {
		return nil, err
	}
	var records []Record[Value]
	line, counted := 1, 0
	for item, err := range items(text) {
		if err != nil {
			return nil, explain(text, 0, err)
		}
		line, counted = line+strings.Count(text[counted:item.start], "\n"), item.start
		record := Record[Value]{Line: line}
		if err := json.Unmarshal(item.raw, &record.Value); err != nil {
			return nil, explain(text, item.start, err)
		}
		records = append(records, record)
	}
	return records, nil
}

type item struct {
	start int
	raw   json.RawMessage
}

// items yields each top-level value of text, or its elements if it is an array.
func items(text string) iter.Seq2[item, error] {
	return func(yield func(item, error) bool) {
		decoder := json.NewDecoder(strings.NewReader(text))
		for {
			var raw json.RawMessage
			if err := decoder.Decode(&raw); err != nil {
				if !errors.Is(err, io.EOF) {
					yield(item{}, err)
				}
				return
			}
			start := int(decoder.InputOffset()) - len(raw)
			elements := []json.RawMessage{raw}
			if raw[0] == '[' {
				_ = json.Unmarshal(raw, &elements) // the decoder has just accepted it
			}
			for _, element := range elements {
				start += strings.Index(text[start:], string(element))
				if !yield(item{start, element}, nil) {
					return
				}
				start += len(element)
			}
		}
	}
}

// explain words an error of encoding/json, whose offsets count from base.
func explain(text string, base int, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && !strings.HasPrefix(syntax.Error(), "unexpected end") {
		return fmt.Errorf("is not valid JSON at %s: %w", position(text, base+int(syntax.Offset)-1), err)
	} else if ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("is cut short at %s", position(text, len(strings.TrimRight(text, " \t\n"))))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("has the wrong shape at %s: %s", position(text, base+int(mismatch.Offset)-1), Mismatch(mismatch))
	}
	return fmt.Errorf("has the wrong shape at %s: %w", position(text, base), err)
}

// Mismatch says, in JSON's terms, what was found and what should be there.
func Mismatch(err *json.UnmarshalTypeError) string {
	wanted := "a number"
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
