package history

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/transcript"
)

// maxWorkers bounds memory, since each worker can hold a line of many megabytes.
const maxWorkers = 4

// A scan is what one transcript says about the use of topics.
type scan struct {
	// conversation identifies the conversation. It is empty if nothing happened in the transcript.
	conversation string
	period       period
	uses         []use
	problems     []Problem
}

// A use is one reading or showing of a topic.
type use struct {
	// file is the topic's normalised path.
	file string
	// tool names the tool that read the topic. It is empty if the topic was shown.
	tool string
	step stepID
	task string
	time time.Time
}

func (u use) isRead() bool {
	return u.tool != ""
}

// A stepID is the same for a step and for its copy in a forked conversation.
type stepID struct {
	record string
	call   string
}

// scanAll scans the files on several cores, and returns the scans in the order of the files.
func scanAll(files []transcriptFile, topics *finder, progress func(done, total int64)) []scan {
	var total int64
	pending := make(chan int, len(files))
	for i, file := range files {
		total += file.size
		pending <- i
	}
	close(pending)

	scans := make([]scan, len(files))
	bytesRead := &meter{total: total, report: progress}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers, len(files)) {
		workers.Go(func() {
			reader := transcript.NewReader(nil)
			for i := range pending {
				scans[i] = scanFile(files[i].path, reader, topics, bytesRead)
			}
		})
	}
	workers.Wait()
	bytesRead.finish()
	return scans
}

func scanFile(path string, reader *transcript.Reader, topics *finder, bytesRead *meter) scan {
	file, err := os.Open(path)
	if err != nil {
		return scan{problems: []Problem{unreadable(path, err)}}
	}
	defer func() { _ = file.Close() }()

	reader.Reset(io.TeeReader(file, bytesRead))
	scanned := scanSteps(path, reader, topics)
	skipped := reader.Skipped()
	if skipped.Count > 0 {
		reason := "skipped " + english.Count(skipped.Count, "line") + " that could not be read"
		scanned.problems = append(scanned.problems, Problem{Path: path, Line: skipped.FirstLine, Reason: reason})
	}
	if reader.Err() != nil {
		scanned.problems = append(scanned.problems, unreadable(path, reader.Err()))
	}
	return scanned
}

func scanSteps(path string, reader *transcript.Reader, topics *finder) scan {
	var scanned scan
	filter := lineFilter{topics: topics, awaitsResult: map[string]bool{}}
	reader.Filter = func(line []byte) bool {
		// Any first step tells which conversation this is, and a subagent's transcript may have no other that matters.
		needsFirstStep := scanned.conversation == "" && mayBeByAgent(line)
		return needsFirstStep || filter.mayMatter(line)
	}
	// A subagent's transcript has no prompt, so all of it is one task.
	task := path
	for step := range reader.Steps() {
		if scanned.conversation == "" {
			scanned.conversation = cmp.Or(step.SessionID, path)
		}
		scanned.period.include(step.Time)
		if step.Kind == transcript.Prompt {
			task = recordID(step, path)
		}
		if step.Kind == transcript.FailedCall {
			scanned.undoReads(step)
		}
		for _, file := range topics.usedIn(step) {
			if step.Kind == transcript.ToolCall {
				filter.awaitsResult[step.CallID] = true
			}
			scanned.uses = append(scanned.uses, use{
				file: file,
				tool: step.Tool,
				step: stepID{record: recordID(step, path), call: step.CallID},
				task: task,
				time: step.Time,
			})
		}
	}
	return scanned
}

// undoReads removes the reads of a call that failed. A shell command may print a topic and then fail,
// so its reads stay unless it never ran.
func (s *scan) undoReads(failure transcript.Step) {
	if failure.CallID == "" {
		return
	}
	s.uses = slices.DeleteFunc(s.uses, func(found use) bool {
		if found.step.call != failure.CallID || !found.isRead() {
			return false
		}
		return found.tool == "Read" || isPause(failure)
	})
}

// recordID returns the ID of the step's record, or makes one from its place if it has none.
func recordID(step transcript.Step, path string) string {
	if step.RecordID != "" {
		return step.RecordID
	}
	return fmt.Sprintf("%s:%d", path, step.Line)
}
