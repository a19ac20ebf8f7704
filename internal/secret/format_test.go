package secret

import "testing"

func TestTheQuickTestsLetEveryFormatThrough(t *testing.T) {
	for _, format := range tokenFormats {
		for _, prefix := range format.prefixes {
			if !mayStartToken(prefix) || len(prefix)+format.min < shortestToken {
				t.Errorf("a token that starts with %q would be missed", prefix)
			}
		}
	}
}
