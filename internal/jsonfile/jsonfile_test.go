package jsonfile_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

type row struct{ N int }

func TestRecordsInEveryLayout(t *testing.T) {
	linesByInput := map[string][2]int{
		"{\"n\":1}\n\n  {\"n\":2}\r\n":       {1, 3},
		"[\n{\"n\":1},\n{\"n\":2}]":          {2, 3},
		"{\n \"n\": 1\n}\n{\n \"n\": 2\n}\n": {1, 4},
	}
	for input, lines := range linesByInput {
		want := []jsonfile.Record[row]{{Line: lines[0], Value: row{N: 1}}, {Line: lines[1], Value: row{N: 2}}}
		got, err := jsonfile.Records[row]([]byte(input))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", input, err, diff)
		}
	}
}

func TestErrorsGiveThePlace(t *testing.T) {
	tests := map[string]string{
		"{\"n\":1}\n{\"n\":":      "is cut short at line 2, column 6",
		"{\"n\":1}\n{\"n\":1,}":   "is not valid JSON at line 2, column 8: invalid character '}'",
		"{\"n\":1}\n{\"n\":true}": `has the wrong shape at line 2, column 9: "N" must be a number, found bool`,
	}
	for input, want := range tests {
		if _, err := jsonfile.Records[row]([]byte(input)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
}

func TestSecretsAreMaskedHoweverTheyAreEscaped(t *testing.T) {
	want := []string{"say \"hi\"\nghp_" + strings.Repeat("*", 36), "next"}
	for _, token := range []string{storetest.Token, strings.Replace(storetest.Token, "_", `\u005f`, 1)} {
		input := []byte(`["say \"hi\"\n` + token + `", "next"]`)
		got, err := jsonfile.Decode[[]string](input)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("Decode: %v\n%s", err, diff)
		}
		records, err := jsonfile.Records[string](input)
		if err != nil || records[0].Value != want[0] {
			t.Errorf("Records: got %v, %v", records, err)
		}
	}
}

func TestTooManyValuesAreRefused(t *testing.T) {
	list := func(count int, item string) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	tests := map[string]string{
		list(250_001, "0"):           "limit of 250000 items",
		strings.Repeat("0\n", 3e5):   "limit of 250000 items",
		list(30, list(200_000, "0")): "limit of 5000000 JSON values",
	}
	for input, want := range tests {
		if _, err := jsonfile.Records[int]([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", input, err, want)
		}
	}
	if _, err := jsonfile.Decode[[]string]([]byte(list(250_000, `",,"`))); err != nil {
		t.Errorf("a list at the limit %v", err)
	}
}

// FuzzRecords checks that Records agrees with encoding/json on the arrays that both can read.
func FuzzRecords(f *testing.F) {
	f.Add([]byte("[\n{\"n\":1},\n{\"n\":1}, null]"))
	f.Add([]byte("{\"n\":1}\r\n[[]] {"))
	f.Add([]byte(`[{"a\"": "` + storetest.Token + `\\", "n": 2}]`))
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
