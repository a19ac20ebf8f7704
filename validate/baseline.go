package validate

import (
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"path"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// Baseline is the findings of an earlier run, which [Check] does not report again. The zero value is empty.
type Baseline struct {
	// counts says how many findings had each fingerprint, or each message key if they had no fingerprint.
	counts map[string]int
}

// baselineFile is the part of the output of `validate --json` that a baseline needs.
type baselineFile struct {
	Findings []struct {
		Code        Code   `json:"code"`
		Path        string `json:"path"`
		Message     string `json:"message"`
		Fingerprint string `json:"fingerprint"`
	} `json:"findings"`
}

// ReadBaseline reads what `validate --json` printed.
// An error completes a sentence that starts with the file's name.
func ReadBaseline(data []byte) (Baseline, error) {
	file, err := jsonfile.Decode[baselineFile](data)
	if err != nil {
		return Baseline{}, err
	}
	if file.Findings == nil {
		return Baseline{}, errors.New(`is not a baseline: it has no "findings"`)
	}
	counts := map[string]int{}
	for _, finding := range file.Findings {
		key := finding.Fingerprint
		if key == "" {
			key = messageKey(finding.Code, finding.Path, finding.Message)
		}
		counts[key]++
	}
	return Baseline{counts: counts}, nil
}

func (b Baseline) isEmpty() bool {
	return len(b.counts) == 0
}

// has reports whether the baseline lists a finding of a rule with this file and subject.
func (b Baseline) has(code Code, file, subject string) bool {
	return b.counts[fingerprint(code, file, subject)] > 0
}

// A baselineMatcher lets each finding in a baseline hide one finding of the present run, so that a second problem
// just like a known one counts as new.
type baselineMatcher struct {
	unmatched map[string]int
}

func (b Baseline) newMatcher() baselineMatcher {
	return baselineMatcher{unmatched: maps.Clone(b.counts)}
}

// match reports whether the baseline still has a finding like this one, and uses that finding up.
func (m baselineMatcher) match(finding Finding) bool {
	if len(m.unmatched) == 0 {
		return false
	}
	for _, key := range []string{finding.Fingerprint, messageKey(finding.Code, finding.Path, finding.Message)} {
		if m.unmatched[key] > 0 {
			m.unmatched[key]--
			return true
		}
	}
	return false
}

// fingerprint is a stored format: every later release must compute the same value.
func fingerprint(code Code, file, subject string) string {
	hash := fnv.New64a()
	hash.Write([]byte(string(code) + "\x00" + file + "\x00" + subject))
	return fmt.Sprintf("%016x", hash.Sum64())
}

// messageKey identifies a finding that has no fingerprint, as when the baseline was passed through a filter such as
// jq. Paths in a baseline depend on the directory where it was made, so only the file's name and folder count.
func messageKey(code Code, file, message string) string {
	return string(code) + "\x00" + path.Base(path.Dir(file)) + "/" + path.Base(file) + "\x00" + message
}
