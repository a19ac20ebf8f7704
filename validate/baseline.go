package validate

import (
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"path"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// Baseline is the findings of an earlier run. The zero value holds none.
type Baseline struct {
	counts map[string]int
}

// ReadBaseline reads what `validate --json` printed.
// An error completes a sentence that starts with the file's name.
func ReadBaseline(data []byte) (Baseline, error) {
	report, err := jsonfile.Decode[struct {
		Findings []struct {
			Code        Code   `json:"code"`
			Path        string `json:"path"`
			Message     string `json:"message"`
			Fingerprint string `json:"fingerprint"`
		} `json:"findings"`
	}](data)
	if err != nil {
		return Baseline{}, err
	}
	if report.Findings == nil {
		return Baseline{}, errors.New(`is not a baseline: it has no "findings"`)
	}
	baseline := Baseline{map[string]int{}}
	for _, finding := range report.Findings {
		if finding.Fingerprint == "" {
			finding.Fingerprint = wordingKey(finding.Code, finding.Path, finding.Message)
		}
		baseline.counts[finding.Fingerprint]++
	}
	return baseline, nil
}

// remaining returns counts that a pass may use up, so that a second finding like a known one is new.
func (b Baseline) remaining() map[string]int {
	return maps.Clone(b.counts)
}

// fingerprint is a stored format: every later release must compute the same.
func fingerprint(code Code, file, subject string) string {
	hash := fnv.New64a()
	hash.Write([]byte(string(code) + "\x00" + file + "\x00" + subject))
	return fmt.Sprintf("%016x", hash.Sum64())
}

// wordingKey matches a finding that a filter has stripped of its fingerprint.
// The baseline's paths depend on where it was made, so only the file's name and folder count.
func wordingKey(code Code, file, message string) string {
	return string(code) + "\x00" + path.Base(path.Dir(file)) + "/" + path.Base(file) + "\x00" + message
}
