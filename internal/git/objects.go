package git

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// maxContentBytes is far above the size of any note, and keeps a huge file out of memory.
const maxContentBytes = 64 << 20

// Content returns what a file held, by its ID. It fails where a partial clone lacks that content.
func (r *Repository) Content(id gitlog.ObjectID) ([]byte, error) {
	var content []byte
	err := r.contents.ask(id, func(size int64, answer *bufio.Reader) error {
		if size > maxContentBytes {
			return fmt.Errorf("is larger than the limit of %d MiB", maxContentBytes>>20)
		}
		withLineFeed := make([]byte, size+1)
		content = withLineFeed[:size]
		_, err := io.ReadFull(answer, withLineFeed)
		return err
	})
	return content, err
}

func (r *Repository) size(id gitlog.ObjectID) (int64, error) {
	var found int64
	err := r.sizes.ask(id, func(size int64, _ *bufio.Reader) error {
		found = size
		return nil
	})
	return found, err
}

// An objectReader keeps a "git cat-file" running, since starting one for each file would cost more than reading it.
type objectReader struct {
	repository *Repository
	// mode is the option that makes Git answer with the content, or with the size alone.
	mode string

	mutex sync.Mutex
	// process is nil before the first question, and after a failure.
	process   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

// ask sends one ID, and lets readBody take what follows the line that gives the size.
func (o *objectReader) ask(id gitlog.ObjectID, readBody func(size int64, answer *bufio.Reader) error) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if err := o.start(); err != nil {
		return err
	}
	size, err := o.askSize(id)
	if err == nil {
		err = readBody(size, o.answers)
	}
	if err != nil {
		// Git may have ended, or be in the middle of an answer. The next question starts a new one.
		o.stop()
	}
	return err
}

// askSize sends one ID, and reads the first line of the answer: "ID blob SIZE", or "ID missing".
func (o *objectReader) askSize(id gitlog.ObjectID) (int64, error) {
	_, _ = io.WriteString(o.questions, string(id)+"\n") // if Git has ended, there is no answer either
	header, err := o.answers.ReadString('\n')
	fields := strings.Fields(header)
	if err != nil || len(fields) != 3 {
		o.repository.lacksObjects.Store(true)
		return 0, fmt.Errorf("is not in this clone (object %.12s)", id)
	}
	size, err := strconv.ParseUint(fields[2], 10, 63)
	return int64(size), err
}

func (o *objectReader) start() error {
	if o.process != nil {
		return nil
	}
	process := o.repository.command("cat-file", o.mode)
	questions, err := process.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return startError(err)
	}
	o.process, o.questions, o.answers = process, questions, bufio.NewReader(answers)
	return nil
}

// stop ignores errors: the process has only read, and no answer is still wanted.
func (o *objectReader) stop() {
	if o.process == nil {
		return
	}
	_ = o.questions.Close()
	_, _ = io.Copy(io.Discard, o.answers)
	_ = o.process.Wait()
	o.process = nil
}

func (o *objectReader) close() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.stop()
}
