package textfile_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

func TestDecode(t *testing.T) {
	for name, test := range map[string]struct {
		raw, want string
		err       error
	}{
		"UTF-8 with a mark":         {raw: textfile.BOM + "né\r\nb\r", want: "né\nb\n"},
		"UTF-16, little end first":  {raw: "\xff\xfen\x00\xe9\x00\r\x00\n\x00", want: "né\n"},
		"UTF-16, big end first":     {raw: "\xfe\xff\x00n\x00\xe9", want: "né"},
		"Windows-1252":              {raw: "n\xe9 \x97 x", want: "né — x"},
		"one stray byte in UTF-8":   {raw: "déjà \x97 vu", want: "déjà — vu"},
		"binary":                    {raw: "PK\x03\x04\x00\x00\x01\x02", err: textfile.ErrBinary},
		"git-crypt":                 {raw: "\x00GITCRYPT\x00\x01", err: textfile.ErrEncrypted},
		"UTF-16 without a mark":     {raw: "UTF-8\nn\x00o\x00t\x00e\x00s\x00", err: textfile.ErrBareUTF16},
		"UTF-32 is not read as -16": {raw: "\xff\xfe\x00\x00a\x00\x00\x00", err: textfile.ErrBinary},
	} {
		if got, err := textfile.Decode(test.raw); got != test.want || !errors.Is(err, test.err) {
			t.Errorf("%s: got %q, %v; want %q, %v", name, got, err, test.want, test.err)
		}
	}
}

func TestUnitsAgreesWithEncoding(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text := proptest.Joined(30, "plain text", "a", "é", "字", "🚀").Draw(t, "text")
		if got, want := textfile.Units(text), len(utf16.Encode([]rune(text))); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestOneLineAgreesWithFields(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text := proptest.Hostile().Draw(t, "text")
		if got, want := textfile.OneLine(text), strings.Join(strings.Fields(text), " "); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestOnlyPrintableASCIIIsSkipped(t *testing.T) {
	for c := range 256 {
		for offset := range 16 {
			text := strings.Repeat("~", offset) + string([]byte{byte(c)}) + strings.Repeat(" ", 15-offset)
			want := text[offset/8*8:]
			if ' ' <= c && c <= '~' {
				want = ""
			}
			if got := textfile.SkipPrintableASCII(text); got != want {
				t.Fatalf("of %q, %q is left, want %q", text, got, want)
			}
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{
		"fits in ten":          "fits in…",
		"just ten..":           "just ten..",
		"cut here, a comma":    "cut here…",
		"数据库迁移必须在夜间执行":         "数据库迁移必须在夜…",
		strings.Repeat("🚀", 6): strings.Repeat("🚀", 4) + "…",
	} {
		if got := textfile.Shorten(text, 10); got != want {
			t.Errorf("Shorten(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("\xff\xfea\x00\x00\xd8")
	f.Add("a\r\n\x81é")
	f.Fuzz(func(t *testing.T, raw string) {
		text, err := textfile.Decode(raw)
		isClean := utf8.ValidString(text) && !strings.ContainsAny(text, "\r\x00")
		if err == nil && !isClean {
			t.Fatalf("%q is not clean text", text)
		}
	})
}

func TestCutsKeepWholeCharacters(t *testing.T) {
	cases := []struct {
		text           string
		size           int
		tail, bothEnds string
	}{
		{"", 3, "", ""},
		{"ab", 3, "ab", "ab"},
		{"abcdef", 3, "def", "abcdef"},
		{"abcdefg", 3, "efg", "abc\nefg"},
		{"日本語です", 4, "す", "日\nす"},
	}
	for _, c := range cases {
		if got := textfile.Tail(c.text, c.size); got != c.tail {
			t.Errorf("Tail(%q, %d) = %q, want %q", c.text, c.size, got, c.tail)
		}
		if got := textfile.BothEnds(c.text, c.size); got != c.bothEnds {
			t.Errorf("BothEnds(%q, %d) = %q, want %q", c.text, c.size, got, c.bothEnds)
		}
	}
}
