package history

import "sync"

// A meter counts the bytes that are written to it, and reports the progress. It is safe for concurrent use.
type meter struct {
	total int64
	// report may be nil.
	report func(done, total int64)

	mutex sync.Mutex
	done  int64
}

// Write implements [io.Writer]. It never reports completion, because a transcript can grow while it is read.
func (m *meter) Write(data []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.done += int64(len(data))
	if m.report != nil && m.done < m.total {
		m.report(m.done, m.total)
	}
	return len(data), nil
}

func (m *meter) finish() {
	if m.report != nil {
		m.report(m.total, m.total)
	}
}
