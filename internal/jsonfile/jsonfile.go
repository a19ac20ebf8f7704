// Package jsonfile reads JSON as people save it, and says where it is wrong.
//
// Every JSON input comes through here, so this is also where its secrets are masked and its size is checked.
// Each error completes a sentence that starts with the file's name.
package jsonfile

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// MaxBytes is the size of the largest snapshot, or other input, that is read.
const MaxBytes = 64 << 20

// Decode reads one JSON value, in any encoding that [textfile.Decode] knows. Secrets in its strings are masked.
func Decode[Value any](data []byte) (Value, error) {
	var value Value
	text, err := prepare(data)
	if err != nil {
		return value, err
	}
	masked, _ := MaskSecrets(text)
	return unmarshal[Value](masked)
}

// DecodeUnmasked is like [Decode], for a caller that must know which parts had a secret.
// That caller must pass each part through [MaskSecrets] itself.
func DecodeUnmasked[Value any](data []byte) (Value, error) {
	var value Value
	text, err := prepare(data)
	if err != nil {
		return value, err
	}
	return unmarshal[Value](text)
}

// prepare turns data into UTF-8, and refuses it if it has too many values to decode.
func prepare(data []byte) (string, error) {
	text, err := textfile.Decode(string(data))
	if err != nil {
		return "", err
	}
	return text, checkCounts(text)
}

func unmarshal[Value any](text string) (Value, error) {
	var value Value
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

// Records reads a list of objects, and masks the secrets in their strings. The list may be
// JSON Lines, an array, or indented objects one after another, which is what jq prints.
func Records[Value any](data []byte) ([]Record[Value], error) {
	text, err := prepare(data)
	if err != nil {
		return nil, err
	}
	text, _ = MaskSecrets(text)
	elements, syntaxErr := splitElements(text)

	var records []Record[Value]
	line, counted := 1, 0
	for _, element := range elements {
		line += strings.Count(text[counted:element.start], "\n")
		counted = element.start
		record := Record[Value]{Line: line}
		if err := json.Unmarshal(element.raw, &record.Value); err != nil {
			return nil, explain(text, element.start, err)
		}
		records = append(records, record)
	}
	// This comes last, so that the error is always the first one in the file.
	if syntaxErr != nil {
		return nil, syntaxErr
	}
	return records, nil
}

// An element is one value of a list, with its offset in the text.
type element struct {
	start int
	raw   json.RawMessage
}

// splitElements returns each top-level value of text, or the value's elements if it is an array.
// With an error, it returns the elements that come before it.
func splitElements(text string) ([]element, error) {
	var elements []element
	decoder := json.NewDecoder(strings.NewReader(text))
	for len(elements) <= maxListLength {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return elements, nil
		}
		if err != nil {
			return elements, explain(text, 0, err)
		}
		raws := []json.RawMessage{value}
		if value[0] == '[' {
			raws = nil
			_ = json.Unmarshal(value, &raws) // the decoder has just accepted it
		}
		offset := int(decoder.InputOffset()) - len(value)
		for _, raw := range raws {
			offset += strings.Index(text[offset:], string(raw))
			elements = append(elements, element{start: offset, raw: raw})
			offset += len(raw)
		}
	}
	return nil, listTooLong()
}
