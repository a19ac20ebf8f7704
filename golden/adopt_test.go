package golden

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

func TestThePrintedCommandsAdoptAStrandedStore(t *testing.T) {
	need(t, "bash")
	// Claude Code makes an empty store as soon as it is started in the renamed project.
	for name, hasEmptyStore := range map[string]bool{"before the agent has run": false, "after it has": true} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, nil)
			config := filepath.Join(t.TempDir(), "it's mine")
			p.env = append(p.env, "CLAUDE_CONFIG_DIR="+config)
			storeOf := func(project string) string {
				return filepath.Join(claudecode.ProjectsFolder(config), claudecode.Slug(project), "memory")
			}
			project := diskpath.Real(p.dir)
			stranded := storeOf(filepath.Join(filepath.Dir(project), "old-name"))
			if err := os.CopyFS(stranded, os.DirFS("../examples/memory")); err != nil {
				t.Fatal(err)
			}
			if hasEmptyStore {
				p.must("", "mkdir", "-p", storeOf(project))
			}

			output, _ := p.try(program, "validate")
			wantIn(t, output, "old-name is gone")
			p.must("", "bash", "-c", regexp.MustCompile(`(?m)^ +(mkdir|rmdir) .*$`).FindString(output))
			wantIn(t, p.must("", program, "validate"), "No problems in 4 topics")
		})
	}
}
