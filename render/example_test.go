package render_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

func Example() {
	project := fstest.MapFS{
		"memory/MEMORY.md": {Data: []byte("- [Deploy](Deploy.md) — staging first\n")},
		"memory/deploy.md": {Data: []byte("Deploy to staging before production.\n")},
	}
	store, err := parse.Read(project, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	source := render.Source{Store: store}

	// The link has the wrong letter case, and its finding comes with the edit that fixes it.
	findings := validate.Check(store, validate.Options{})
	patch, err := render.Diff(source, findings[0].Fix)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(patch.Text)
	// Output:
	// --- a/memory/MEMORY.md
	// +++ b/memory/MEMORY.md
	// @@ -1 +1 @@
	// -- [Deploy](Deploy.md) — staging first
	// +- [Deploy](deploy.md) — staging first
}
