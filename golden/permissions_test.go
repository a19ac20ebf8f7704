//go:build unix

package golden

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
)

// nobody is the user that runs the program if the tests run as root, whom permissions do not stop.
const nobody = 65534

// An ordinaryUser has a folder with the program, a home, and a repository called shop with a store of two topics.
type ordinaryUser struct {
	t   *testing.T
	top string
}

func newOrdinaryUser(t *testing.T) ordinaryUser {
	t.Helper()
	need(t, "sh")
	// t.TempDir lies in a folder that only its owner may enter.
	top := filepath.Join(t.TempDir(), "user")
	u := ordinaryUser{t: t, top: top}
	for _, folder := range []string{filepath.Dir(top), filepath.Dir(filepath.Dir(top))} {
		u.check(os.Chmod(folder, 0o755))
	}
	executable, err := os.Executable()
	u.check(err)
	for name, content := range (storetest.Files{
		"bin/" + program:        read(t, executable),
		"home/.profile":         "",
		"shop/.git/HEAD":        "",
		"shop/prompts.jsonl":    `{"prompt": "redis eviction", "want": ["cache.md"]}`,
		"shop/snapshot.json":    `{"version": 1, "items": []}`,
		"shop/memory/MEMORY.md": "- [Cache](cache.md) — Redis eviction\n- [Deploy](deploy.md) — staging first\n",
		"shop/memory/cache.md":  "Redis evicts with allkeys-lru.\n",
		"shop/memory/deploy.md": "Deploy to staging first.\n",
	}) {
		path := filepath.Join(top, name)
		u.check(os.MkdirAll(filepath.Dir(path), 0o755))
		u.check(os.WriteFile(path, []byte(content), 0o755))
	}
	if os.Geteuid() == 0 {
		u.check(filepath.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error {
			return os.Chown(path, nobody, nobody)
		}))
	}
	t.Cleanup(func() { u.run("chmod -R u+rwx " + top) })
	return u
}

func (u ordinaryUser) check(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

// run runs a shell script in the user's folder.
func (u ordinaryUser) run(script string) (stdout, stderr string, code int) {
	u.t.Helper()
	var out, errOut strings.Builder
	shell := exec.Command("sh", "-c", script)
	shell.Dir, shell.Stdout, shell.Stderr = u.top, &out, &errOut
	shell.Env = []string{"PATH=" + u.top + "/bin:/usr/bin:/bin", "HOME=" + u.top + "/home", "GOCOVERDIR=" + u.top}
	if os.Geteuid() == 0 {
		shell.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	if err := shell.Run(); shell.ProcessState == nil {
		u.t.Skipf("it needs to run a program as a user who is not root: %v", err)
	}
	return out.String(), errOut.String(), shell.ProcessState.ExitCode()
}

func TestEveryCommandNamesATopicThatItCouldNotRead(t *testing.T) {
	u := newOrdinaryUser(t)
	u.run("chmod 0 shop/memory/cache.md")
	for _, command := range []string{
		"parse", "index --out -", "stats", "compact", "plan redis", "eval prompts.jsonl", "suggest snapshot.json",
	} {
		_, stderr, code := u.run("cd shop && claude-memories " + command)
		if code != 0 || !strings.Contains(stderr, "cache.md") || !strings.Contains(stderr, "permission denied") {
			t.Errorf("%s exits %d, and says:\n%s", command, code, stderr)
		}
	}
}

func TestAStoreInALockedFolderIsNeitherFineNorAbsent(t *testing.T) {
	u := newOrdinaryUser(t)
	for _, mode := range []string{"0", "u=x", "u=r"} {
		for _, path := range []string{"", "memory", "."} {
			stdout, stderr, code := u.run("cd shop && chmod " + mode + " memory && claude-memories validate " + path)
			if code == 0 || !strings.Contains(stdout+stderr, "permission denied") {
				t.Errorf("with mode %s, validate %s exits %d:\n%s%s", mode, path, code, stdout, stderr)
			}
			if strings.Contains(stderr, "with no MEMORY.md") {
				t.Errorf("with mode %s, validate %s denies that there is an index:\n%s", mode, path, stderr)
			}
		}
	}
}

func TestAnUnreachableWorkingDirectoryIsSaidAndStopsOnlyWhatNeedsIt(t *testing.T) {
	u := newOrdinaryUser(t)
	for _, loseIt := range []string{
		"mkdir -p a/b && cd a/b && chmod 0 ..",
		"mkdir c && cd c && rmdir ../c",
	} {
		const withPath = "claude-memories validate $HOME/../shop/memory"
		stdout, stderr, code := u.run(loseIt + " && " + withPath + " && claude-memories validate")
		wantIn(t, stdout, "No problems in 2 topics")
		wantIn(t, stderr, "the working directory")
		if code != 2 {
			t.Errorf("after %s, the exit code is %d", loseIt, code)
		}
	}
}

func TestOneUnreadableStoreCostsOnlyItself(t *testing.T) {
	u := newOrdinaryUser(t)
	u.run(`for name in file folder project; do
			mkdir -p home/.claude/projects/$name && cp -R shop/memory home/.claude/projects/$name
		done
		cd home/.claude/projects && chmod 0 file/memory/MEMORY.md folder/memory project`)
	for command, mayPass := range map[string]bool{"stats": true, "validate": false} {
		stdout, stderr, code := u.run("cd shop && claude-memories " + command + " --all --json")
		wantIn(t, stdout, `memory/MEMORY.md"`)
		wantIn(t, stdout+stderr, "projects/file/memory", "projects/folder/memory", "projects/project")
		if code == 0 && !mayPass {
			t.Errorf("%s passes:\n%s", command, stderr)
		}
	}
}

func TestALockedFolderOfSubagentsIsNamedButALockedHomeIsNoStore(t *testing.T) {
	u := newOrdinaryUser(t)
	u.run("mkdir -p shop/.claude/agent-memory && chmod 0 shop/.claude/agent-memory home")
	_, stderr, _ := u.run("cd shop && claude-memories validate")
	wantIn(t, stderr, ".claude/agent-memory cannot be read: permission denied")
	_, stderr, _ = u.run("cd bin && claude-memories validate")
	wantIn(t, stderr, "no memory store was found")
}
