package secret

import (
	"slices"
	"testing"
)

func TestTheQuickTestsLetEveryFormatThrough(t *testing.T) {
	for _, format := range tokenFormats {
		for _, prefix := range format.prefixes {
			if !mayStartToken(prefix) || len(prefix)+format.min < shortestToken {
				t.Errorf("a token that starts with %q would be missed", prefix)
			}
		}
	}
}

func TestTheQuickTestLetsEveryLabelThrough(t *testing.T) {
	for _, label := range slices.Concat(passwordLabels, keyLabels) {
		if kindOfLabel(label) == "" {
			t.Errorf("the label %q would be missed", label)
		}
	}
}
