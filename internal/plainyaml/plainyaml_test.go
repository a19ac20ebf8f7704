package plainyaml_test

import (
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/internal/proptest"
)

func TestWrittenValuesAreStringsToYAML(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(proptest.Hostile(), rapid.String()).Draw(t, "text")
		written := plainyaml.Write(text)
		var read struct{ Key yaml.Node }
		err := yaml.Unmarshal([]byte("key: "+written+"\n"), &read)
		if err != nil || read.Key.Value != text || read.Key.Tag != "!!str" {
			t.Fatalf("%s is read as %s %q, %v", written, read.Key.Tag, read.Key.Value, err)
		}
		if back := plainyaml.Unquote(written); back != text {
			t.Fatalf("%s comes back as %q", written, back)
		}
	})
}
