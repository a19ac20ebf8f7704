package parse

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/internal/secret"
)

var (
	itemKinds = []ItemKind{
		Decision, Goal, Constraint, Task, Fact, Hypothesis,
		"preference", "rejected_option", "open_question", "dependency", "risk", "artifact",
	}
	deltaKinds = []DeltaKind{
		"goal_set", "decision_made", "decision_revised", "constraint_added", "constraint_revised", "task_opened",
		"fact_learned", "hypothesis_introduced", "branch_created", "task_closed", ItemSuperseded,
	}
)

func readItems(raws []json.RawMessage) ([]Item, error) {
	var items []Item
	seen := map[string]bool{}
	for i, raw := range raws {
		item := Item{Raw: raw}
		err := json.Unmarshal(raw, &item)
		item.trim()
		item.HasSecret = len(secret.Find(item.Summary+"\n"+item.Rationale+"\n"+string(raw))) > 0
		if item.Kind != "" && !slices.Contains(itemKinds, item.Kind) {
			continue // a later DeltaMind may give it any shape
		}
		if err == nil {
			err = item.check()
		}
		if err == nil && seen[item.ID] {
			err = errors.New("an earlier item has the same id")
		}
		if err != nil {
			return nil, faultIn("item", i, item.ID, err)
		}
		seen[item.ID] = true
		items = append(items, item)
	}
	return items, nil
}

// trim keeps a stray space from hiding an item, or from getting one past an exclusion.
func (i *Item) trim() {
	i.ID, i.Kind, i.Status, i.Confidence = trimmed(i.ID), trimmed(i.Kind), trimmed(i.Status), trimmed(i.Confidence)
	for at, tag := range i.Tags {
		i.Tags[at] = strings.ToLower(trimmed(tag))
	}
	for at, turn := range i.SourceTurns {
		i.SourceTurns[at].ID = trimmed(turn.ID)
	}
}

func trimmed[Text ~string](text Text) Text { return Text(strings.TrimSpace(string(text))) }

func (i Item) check() error {
	switch {
	case i.ID == "":
		return errors.New(`it has no "id"`)
	case i.Kind == "":
		return errors.New(`it has no "kind"`)
	case strings.TrimSpace(i.Summary) == "":
		return errors.New(`it has no "summary"`)
	case !slices.Contains([]ItemStatus{Tentative, Active, Superseded, Resolved}, i.Status):
		return fmt.Errorf("its status %.40q is not tentative, active, superseded or resolved", i.Status)
	case !slices.Contains(confidences, i.Confidence):
		return fmt.Errorf("its confidence %.40q is not low, medium, high or certain", i.Confidence)
	}
	return nil
}

func readLog(raws []json.RawMessage) ([]Delta, error) {
	var log []Delta
	for i, raw := range raws {
		var delta Delta
		err := json.Unmarshal(raw, &delta)
		delta.Kind, delta.ID, delta.TargetID = trimmed(delta.Kind), trimmed(delta.ID), trimmed(delta.TargetID)
		if delta.Kind != "" && !slices.Contains(deltaKinds, delta.Kind) && !strings.HasSuffix(string(delta.Kind), "_revised") {
			continue
		}
		if err != nil {
			return nil, faultIn("delta", i, delta.Subject(), err)
		}
		delta.HasSecret = len(secret.Find(string(raw))) > 0
		log = append(log, delta)
	}
	return log, nil
}

func faultIn(list string, index int, id string, err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = errors.New(jsonfile.Mismatch(mismatch))
	}
	if id != "" {
		id = fmt.Sprintf(" (%.40q)", id)
	}
	return fmt.Errorf("has a fault in %s %d%s: %w", list, index+1, id, err)
}
