package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
)

const (
	bufferSize = 256 << 10
	// maxLineSize bounds the reader's memory. Only a line with a very large embedded file is longer.
	maxLineSize   = 16 << 20
	byteOrderMark = "\uFEFF"
)

// Reader reads the steps of one transcript.
type Reader struct {
	// Filter, if set, sees each line before it is decoded. A line for which it returns false gives no steps.
	// Decoding is far slower than searching for bytes, so a caller that needs only a few lines should set it.
	// The filter must not keep the slice.
	Filter func(line []byte) bool

	input *bufio.Reader
	// longLine collects a line that does not fit the buffer of input.
	longLine   []byte
	lineNumber int
	previous   Kind
	skipped    Skipped
	err        error
}

// Skipped describes the lines that a [Reader] could not read, because they were cut off, were not JSON objects, or
// were longer than 16 MiB. Records of an unknown type do not count.
type Skipped struct {
	Count int
	// FirstLine is the number of the first such line, or 0 if there is none.
	FirstLine int
}

// NewReader returns a reader of the transcript in input.
func NewReader(input io.Reader) *Reader {
	return &Reader{input: bufio.NewReaderSize(input, bufferSize)}
}

// Reset starts on another transcript. The reader keeps its buffers and its Filter.
func (r *Reader) Reset(input io.Reader) {
	r.input.Reset(input)
	*r = Reader{Filter: r.Filter, input: r.input, longLine: r.longLine}
}

// Steps yields the transcript's steps in order. After the loop, check [Reader.Err] and [Reader.Skipped].
func (r *Reader) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for r.err == nil {
			for _, step := range r.stepsOfNextLine() {
				// New versions record a compaction as a boundary and then a summary. Old ones have only the summary.
				if step.Kind == Compaction && r.previous == Compaction {
					continue
				}
				r.previous = step.Kind
				if !yield(step) {
					return
				}
			}
		}
	}
}

// Err returns the error that stopped the reading, or nil if the reader reached the end of its input.
func (r *Reader) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// Skipped describes the lines so far that could not be read.
func (r *Reader) Skipped() Skipped {
	return r.skipped
}

func (r *Reader) stepsOfNextLine() []Step {
	line, tooLong := r.readLine()
	r.lineNumber++
	if tooLong {
		r.skipLine()
		return nil
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark)))
	if len(line) == 0 {
		return nil
	}
	// Checking the braces first finds nearly every torn line, even one that the filter rejects.
	if line[0] != '{' || line[len(line)-1] != '}' {
		r.skipLine()
		return nil
	}
	if r.Filter != nil && !r.Filter(line) {
		return nil
	}
	var decoded record
	if !decodeLeniently(withoutEmbeddedFiles(line), &decoded) {
		r.skipLine()
		return nil
	}
	return decoded.steps(r.lineNumber)
}

// readLine returns the next line, which is valid until the next call. It sets r.err at the end of the input.
func (r *Reader) readLine() (line []byte, tooLong bool) {
	r.longLine = r.longLine[:0]
	for {
		piece, err := r.input.ReadSlice('\n')
		continues := errors.Is(err, bufio.ErrBufferFull)
		if !continues && len(r.longLine) == 0 {
			r.err = err
			return piece, false
		}
		tooLong = tooLong || len(r.longLine)+len(piece) > maxLineSize
		if !tooLong {
			r.longLine = append(r.longLine, piece...)
		}
		if !continues {
			r.err = err
			return r.longLine, tooLong
		}
	}
}

func (r *Reader) skipLine() {
	if r.skipped.Count == 0 {
		r.skipped.FirstLine = r.lineNumber
	}
	r.skipped.Count++
}
