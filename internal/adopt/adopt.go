// Package adopt puts a store in order with one set of edits: every certain fix, and the compaction that makes room
// for them. It is what `compact --fix` prints. Start at [Store].
//
// The two jobs depend on each other. An orphan gets an entry only if MEMORY.md has room, and new entries can
// take MEMORY.md back to its limit. So the fixes are made as if there were no limit, and compaction comes second.
package adopt

import (
	"errors"
	"fmt"

	"github.com/claude-memories/claude-memories/internal/compact"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

// maxRounds stops the work if fixes and compaction keep undoing each other. The second round
// normally finds nothing to do.
const maxRounds = 5

// Result is the edits, and what they achieve.
type Result struct {
	// Edits has one edit for each file that changes. It is empty if the store needs nothing.
	Edits []parse.Edit
	// Before and After say how much of the limit MEMORY.md uses without the edits and with them.
	Before, After parse.Load
	// NewFiles counts the files into which text moves.
	NewFiles int
	// Mended and Remaining count the errors and warnings that the edits end, and those that need a person.
	Mended, Remaining int
}

// Store returns the edits after which neither [validate.Fixes] nor [compact.Compact] has anything to add.
// An error completes a sentence that starts with the name of MEMORY.md.
func Store(store *parse.Store, limit parse.Limit) (Result, error) {
	findings := validate.Check(store, validate.Options{Limit: limit})
	result := Result{Before: store.Measure(limit)}
	options := compact.Options{Limit: limit, NewlyListed: orphansAmong(findings)}

	patched := store
	for range maxRounds {
		next, newFiles, err := fixAndCompact(patched, options)
		if err != nil {
			return Result{}, err
		}
		if next != patched {
			patched = next
			result.NewFiles += newFiles
			continue
		}
		result.Edits = store.EditsTo(patched)
		result.After = patched.Measure(limit)
		result.Remaining = countProblems(validate.Check(patched, validate.Options{Limit: limit}))
		result.Mended = max(0, countProblems(findings)-result.Remaining)
		return result, nil
	}
	return Result{}, errors.New("gets no patch, because its fixes and its compaction do not settle")
}

// fixAndCompact returns the store after one round, which is the same store if there was nothing to do.
func fixAndCompact(store *parse.Store, options compact.Options) (patched *parse.Store, newFiles int, err error) {
	unlimited := parse.Limit{Lines: parse.NoLimit, Chars: parse.NoLimit}
	fixes, err := validate.Fixes(store, validate.Options{Limit: unlimited, FixNotes: true})
	if err != nil {
		return nil, 0, fmt.Errorf("cannot be fixed: %w", err)
	}
	fixed, err := apply(store, fixes)
	if err != nil {
		return nil, 0, err
	}
	// A patch of MEMORY.md might be withheld for showing the secret, and the other edits depend on that patch.
	if len(store.Memory.Secrets) > 0 && fixed.Memory.Text != store.Memory.Text {
		return nil, 0, compact.SecretError(store.Memory)
	}
	compaction, err := compact.Compact(fixed, options)
	if err != nil {
		return nil, 0, err
	}
	patched, err = apply(fixed, compaction.Edits)
	return patched, max(0, len(compaction.Edits)-1), err
}

func apply(store *parse.Store, edits []parse.Edit) (*parse.Store, error) {
	if len(edits) == 0 {
		return store, nil
	}
	patched, err := store.Patched(edits)
	if err != nil {
		return nil, fmt.Errorf("could not be read after its fixes: %w", err)
	}
	return patched, nil
}

func orphansAmong(findings []validate.Finding) map[string]bool {
	orphans := map[string]bool{}
	for _, finding := range findings {
		if finding.Code == "ORPHAN_TOPIC_FILE" {
			orphans[finding.Path] = true
		}
	}
	return orphans
}

func countProblems(findings []validate.Finding) int {
	count := 0
	for _, finding := range findings {
		if finding.Severity != validate.Note {
			count++
		}
	}
	return count
}
