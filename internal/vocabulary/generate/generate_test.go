package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// writeProjects makes one project for each text, and repeats the text until it fills a sample.
func writeProjects(t *testing.T, code string, texts ...string) (folders []string) {
	t.Helper()
	corpus := t.TempDir()
	for i, text := range texts {
		folder := filepath.Join(corpus, code, strconv.Itoa(i))
		err := os.MkdirAll(folder, 0o755)
		if err != nil {
			t.Fatal(err)
		}
		// Only the long file is thinned out, so every term of the short one is in the sample.
		writeFile(t, filepath.Join(folder, "short.md"), text)
		writeFile(t, filepath.Join(folder, "long.md"), strings.Repeat(text+"\n", fullSample))
		writeFile(t, filepath.Join(folder, "other.txt"), "ignored")
		folders = append(folders, folder)
	}
	return folders
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	err := os.WriteFile(name, []byte(text), 0o644)
	if err != nil {
		t.Fatal(err)
	}
}

func TestGenerate(t *testing.T) {
	folders := slices.Concat(
		writeProjects(t, "en", "the branches cache", "the branch cache", "the branch cache", "the Branch", "kiln"),
		writeProjects(t, "ja", "設定 cache", "設定 cache", "設定 cache", "設定 cache 陶芸"),
		writeProjects(t, "zh", "配置 設定", "配置 設定", "配置 設定", "配置 設定", "配置"),
	)
	output := filepath.Join(t.TempDir(), "shares.txt")
	var report strings.Builder
	err := generate(output, folders, &report)
	if err != nil {
		t.Fatal(err)
	}
	table, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}

	// Only three English projects use "cache", and the Japanese ones do not count for it.
	// 設定 keeps its Japanese share, which is higher than its Chinese one.
	diff := cmp.Diff("branch 0.80\n設定 1.00\n配置 1.00\n", string(table))
	if diff != "" {
		t.Errorf("table (-want +got):\n%s", diff)
	}
	diff = cmp.Diff("en: 5 projects, 1 terms\nja: 4 projects, 1 terms\nzh: 5 projects, 2 terms\n", report.String())
	if diff != "" {
		t.Errorf("report (-want +got):\n%s", diff)
	}
}

func TestGenerateRefusesBadCorpus(t *testing.T) {
	tests := []struct {
		name    string
		folders []string
		want    string
	}{
		{name: "no project", want: "name one folder for each project"},
		{name: "unknown language", folders: writeProjects(t, "xx", "branch"), want: "named for its language"},
		{name: "small project", folders: writeProjects(t, "en", "the"), want: "has 0 terms, and a sample needs 7500"},
		{name: "missing folder", folders: []string{filepath.Join(t.TempDir(), "en", "absent")}, want: "absent"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			output := filepath.Join(t.TempDir(), "shares.txt")
			err := generate(output, test.folders, io.Discard)
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got the error %v, want one with %q", err, test.want)
			}
			_, err = os.Stat(output)
			if err == nil {
				t.Error("a table was written in spite of the error")
			}
		})
	}
}

func TestTerms(t *testing.T) {
	tests := []struct{ code, text, want string }{
		{code: "en", text: "The retryBudget of the branches", want: "retrybudget retri budget branch"},
		{code: "en", text: "Read [docs](https://example.com/guide) first", want: "read doc first"},
		{code: "zh", text: "https://example.com/guide配置 cache", want: "配置"},
		{code: "pt", text: "para os arquivos", want: "arquiv"},
	}
	for _, test := range tests {
		got := strings.Join(languages[test.code].terms(test.text), " ")
		if got != test.want {
			t.Errorf("the terms of %q are %q, want %q", test.text, got, test.want)
		}
	}
}

func TestSpreadOverTakesEvenlyFromEachFile(t *testing.T) {
	files := [][]string{
		strings.Fields("a1 a2 a3 a4 a5 a6 a7 a8 a9"),
		strings.Fields("b1"),
		strings.Fields("c1 c2 c3 c4 c5 c6"),
		nil,
	}
	got := strings.Join(spreadOver(files, 7), " ")
	const want = "b1 c1 c3 c5 a1 a4 a7"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCommonTermsNeedFifteenPercentOfLargeGroup(t *testing.T) {
	projects := make(group, 40)
	for i := range 5 {
		projects[i] = sample{"listed", "unlisted", "unlisted"}
	}
	projects[5] = sample{"listed"}
	diff := cmp.Diff(shares{"listed": 0.15}, projects.commonTerms())
	if diff != "" {
		t.Errorf("shares (-want +got):\n%s", diff)
	}
}
