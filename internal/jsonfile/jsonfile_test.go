package jsonfile_test

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

type row struct{ N int }

func TestRecordsInEveryLayout(t *testing.T) {
	for input, lines := range map[string][2]int{
		"{\"n\":1}\n\n  {\"n\":2}\r\n":       {1, 3},
		"[\n{\"n\":1},\n{\"n\":2}]":          {2, 3},
		"{\n \"n\": 1\n}\n{\n \"n\": 2\n}\n": {1, 4},
	} {
		got, err := jsonfile.Records[row]([]byte(input))
		if diff := cmp.Diff([]jsonfile.Record[row]{{lines[0], row{1}}, {lines[1], row{2}}}, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", input, err, diff)
		}
	}
}

func TestErrorsGiveThePlace(t *testing.T) {
	for input, want := range map[string]string{
		"{\"n\":1}\n{\"n\":":      "is cut short at line 2, column 6",
		"{\"n\":1}\n{\"n\":1,}":   "is not valid JSON at line 2, column 8: invalid character '}' looking for beginning of object key string",
		"{\"n\":1}\n{\"n\":true}": `has the wrong shape at line 2, column 9: "N" must be a number, found bool`,
	} {
		if _, err := jsonfile.Records[row]([]byte(input)); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
}

// FuzzRecords holds the reader of lists to encoding/json, on the arrays that both read.
func FuzzRecords(f *testing.F) {
	f.Add([]byte("[\n{\"n\":1},\n{\"n\":1}, null]"))
	f.Add([]byte("{\"n\":1}\r\n[[]] {"))
	f.Fuzz(func(t *testing.T, data []byte) {
		records, err := jsonfile.Records[row](data)
		var want []row
		if json.Unmarshal(data, &want) != nil || want == nil || !utf8.Valid(data) {
			return
		}
		got := []row{}
		for _, record := range records {
			got = append(got, record.Value)
		}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", data, err, diff)
		}
	})
}
