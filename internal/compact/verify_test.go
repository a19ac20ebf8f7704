package compact

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

func TestVerifyRejectsAChangeOfMeaning(t *testing.T) {
	const entry = "- [New](new.md)\n"
	for name, test := range map[string]struct{ before, topic, memory, subIndex, want string }{
		"a sound move": {
			before: "# A\n## B\n- x\n", memory: "# A\n" + entry, subIndex: "# A\n## B\n- x\n",
		},
		"a lost line": {
			before: "- x\n- x\n", memory: entry, subIndex: "- x\n",
			want: "line 2 would be lost",
		},
		"a subsection left under another heading": {
			before: "# A\n# B\n## Rules\n", memory: "# A\n" + entry + "## Rules\n", subIndex: "# B\n",
			want: "line 3 would stand under other headings",
		},
		"a line moved without its headings": {
			before: "# A\n- x\n", memory: "# A\n" + entry, subIndex: "- x\n",
			want: "line 2 would stand under other headings",
		},
		"a footnote left behind": {
			before: "x[^1]\n\n[^1]: y\n", memory: entry + "\n[^1]: y\n", subIndex: "x[^1]\n",
			want: "line 1 would lose a footnote or the definition of a link",
		},
		"an anchor that leaves": {
			before: "[x](#b)\n## B\n", memory: "[x](#b)\n" + entry, subIndex: "## B\n",
			want: "line 1 would have a link that no longer leads to its anchor",
		},
		"an anchor that a topic links to": {
			before: "## B\n", topic: "[x](MEMORY.md#b)", memory: entry, subIndex: "## B\n",
			want: "a link to its anchor #b would no longer lead there",
		},
		"half of a code block": {
			before: "```\nx\n```\n", memory: entry + "```\n```\n", subIndex: "x\n",
			want: "line 2 would enter or leave a code block or a comment",
		},
		"a file without an entry": {
			before: "- x\n", subIndex: "- x\n",
			want: "memory/new.md would not be reachable",
		},
		"a topic without an entry": {
			before: "- [T](topic.md)\n", memory: entry,
			want: "memory/topic.md would no longer be reachable",
		},
	} {
		before := storetest.Files{"MEMORY.md": test.before, "topic.md": test.topic}
		after := before.With(storetest.Files{"MEMORY.md": test.memory, "new.md": test.subIndex})
		got := fmt.Sprint(verify(before.Read(t), after.Read(t), []string{"memory/new.md"}))
		if got != cmp.Or(test.want, "<nil>") {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
