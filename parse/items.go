package parse

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// A later DeltaMind may add kinds of item and delta, with any shape. So we skip every kind but these.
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

// readItems decodes and checks a snapshot's items, and masks their secrets.
func readItems(raws []json.RawMessage) ([]Item, error) {
	var items []Item
	isTaken := map[string]bool{}
	for i, raw := range raws {
		masked, hadSecret := jsonfile.MaskSecrets(string(raw))
		item := Item{Raw: json.RawMessage(masked), HasSecret: hadSecret}
		err := json.Unmarshal(item.Raw, &item)
		item.trimSpaces()
		if item.Kind != "" && !slices.Contains(itemKinds, item.Kind) {
			continue
		}
		if err == nil {
			err = item.check()
		}
		// Two ids that are secrets may be masked alike.
		if err == nil && isTaken[item.ID] && !hadSecret {
			err = errors.New("an earlier item has the same id")
		}
		if err != nil {
			return nil, faultIn("item", i, item.ID, err)
		}
		isTaken[item.ID] = true
		items = append(items, item)
	}
	return items, nil
}

// trimSpaces keeps a stray space from hiding an item, or from getting one past an exclusion.
func (i *Item) trimSpaces() {
	i.ID, i.Kind = trimSpace(i.ID), trimSpace(i.Kind)
	i.Status, i.Confidence = trimSpace(i.Status), trimSpace(i.Confidence)
	for index, tag := range i.Tags {
		i.Tags[index] = strings.ToLower(trimSpace(tag))
	}
	for index, turn := range i.SourceTurns {
		i.SourceTurns[index].ID = trimSpace(turn.ID)
	}
}

func trimSpace[Text ~string](text Text) Text {
	return Text(strings.TrimSpace(string(text)))
}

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

// readLog decodes a snapshot's deltas, and masks their secrets.
func readLog(raws []json.RawMessage) ([]Delta, error) {
	var log []Delta
	for i, raw := range raws {
		masked, hadSecret := jsonfile.MaskSecrets(string(raw))
		delta := Delta{HasSecret: hadSecret}
		err := json.Unmarshal([]byte(masked), &delta)
		delta.Kind, delta.ID, delta.TargetID = trimSpace(delta.Kind), trimSpace(delta.ID), trimSpace(delta.TargetID)
		isRevision := strings.HasSuffix(string(delta.Kind), "_revised")
		if delta.Kind != "" && !slices.Contains(deltaKinds, delta.Kind) && !isRevision {
			continue
		}
		if err != nil {
			return nil, faultIn("delta", i, delta.Subject(), err)
		}
		log = append(log, delta)
	}
	return log, nil
}

// faultIn says which item or delta an error is about.
func faultIn(noun string, index int, id string, err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = errors.New(jsonfile.Mismatch(mismatch))
	}
	if id == "" {
		return fmt.Errorf("has a fault in %s %d: %w", noun, index+1, err)
	}
	return fmt.Errorf("has a fault in %s %d (%.40q): %w", noun, index+1, id, err)
}
