package suggest_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

func TestEachRuleHoldsBackWithItsName(t *testing.T) {
	for want, change := range map[suggest.Hold]func(*parse.Item){
		suggest.HoldBranch:     func(item *parse.Item) { item.Tags = []string{"branch"} },
		suggest.HoldHypothesis: func(item *parse.Item) { item.Kind = parse.Hypothesis },
		suggest.HoldKind:       func(item *parse.Item) { item.Kind = "risk" },
		suggest.HoldResolved:   func(item *parse.Item) { item.Status = parse.Resolved },
		suggest.HoldSecret:     func(item *parse.Item) { item.Rationale = storetest.Token },
		suggest.HoldTentative:  func(item *parse.Item) { item.Status = parse.Tentative },
		suggest.HoldSuperseded: func(item *parse.Item) { item.Status = parse.Superseded },
		suggest.HoldConfidence: func(item *parse.Item) { item.Confidence = parse.Medium },
		suggest.HoldTurns:      func(item *parse.Item) { item.SourceTurns[1] = item.SourceTurns[0] },
	} {
		snapshot := deciding(redis)
		change(&snapshot.Items[0])
		advice := suggest.FromSnapshot(snapshot, suggest.Options{})
		if len(advice.Suggestions) > 0 || !slices.Equal(advice.Verdicts[0].Holds, []suggest.Hold{want}) {
			t.Errorf("%s: got %+v", want, advice)
		}
	}
}

func TestAMaskedSecretHoldsAnItemBack(t *testing.T) {
	inItem := deciding(redis)
	inItem.Items[0].HasSecret = true

	inReason := revising(redis, postgres)
	inReason.Log[1].Reason = "the key is ****"
	inReason.Log[1].HasSecret = true

	inEarlierWording := revising("Log in with ****", postgres)
	inEarlierWording.Log[0].HasSecret = true

	for name, test := range map[string]struct {
		snapshot *parse.Snapshot
		want     []suggest.Hold
	}{
		"in the item":           {inItem, []suggest.Hold{suggest.HoldSecret}},
		"in the logged reason":  {inReason, []suggest.Hold{suggest.HoldSecret}},
		"in an earlier wording": {inEarlierWording, nil},
	} {
		got := suggest.FromSnapshot(test.snapshot, suggest.Options{}).Verdicts[0].Holds
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestNoOptionAdmitsAHypothesisOrABranch(t *testing.T) {
	kinds := rapid.SampledFrom([]parse.ItemKind{parse.Hypothesis, parse.Decision, parse.Fact, parse.Task})
	statuses := rapid.SampledFrom([]parse.ItemStatus{parse.Active, parse.Tentative, parse.Superseded, parse.Resolved})
	confidences := rapid.SampledFrom([]parse.Confidence{parse.Low, parse.Medium, parse.High, parse.Certain})
	proptest.Check(t, func(t *rapid.T) {
		snapshot := deciding(redis, "Ship on Mondays")
		snapshot.Items[1].Confidence = parse.Certain
		guess := &snapshot.Items[0]
		guess.Kind = kinds.Draw(t, "kind")
		guess.Status = statuses.Draw(t, "status")
		guess.Confidence = confidences.Draw(t, "confidence")
		if guess.Kind != parse.Hypothesis || rapid.Bool().Draw(t, "branch") {
			guess.Tags = []string{"other", "branch"}
		}
		options := suggest.Options{
			MinConfidence:     confidences.Draw(t, "floor"),
			MinSourceTurns:    new(rapid.IntRange(0, 2).Draw(t, "turns")),
			IncludeTentative:  rapid.Bool().Draw(t, "tentative"),
			IncludeSuperseded: rapid.Bool().Draw(t, "superseded"),
		}
		got := suggest.FromSnapshot(snapshot, options).Suggestions
		if len(got) != 1 || strings.Contains(got[0].Content, "Redis") {
			t.Fatalf("got %+v", got)
		}
	})
}
