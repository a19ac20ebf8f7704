package parse

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/internal/secret"
)

// Snapshot is what DeltaMind, a tool that follows conversations, has recorded of one. Its secrets are masked.
type Snapshot struct {
	Timestamp string
	Items     []Item
	// Log lists the changes that led to Items, oldest first.
	Log []Delta
}

// Item is one thing that a conversation has settled or left open.
type Item struct {
	// ID is unique in its snapshot only.
	ID          string     `json:"id"`
	Kind        ItemKind   `json:"kind"`
	Summary     string     `json:"summary"`
	Rationale   string     `json:"rationale,omitempty"`
	Status      ItemStatus `json:"status"`
	Confidence  Confidence `json:"confidence"`
	SourceTurns []Turn     `json:"sourceTurns"`
	Tags        []string   `json:"tags,omitempty"`
	// Raw is the item as the snapshot has it, including the fields that are not read here.
	Raw json.RawMessage `json:"-"`
	// HasSecret is true when a secret was masked anywhere in the item.
	HasSecret bool `json:"-"`
}

// Turn names a turn of the conversation.
type Turn struct {
	ID string `json:"turnId"`
}

// ItemKind says what an item is. DeltaMind has more kinds than are named here.
type ItemKind string

// The kinds of item that are acted on.
const (
	Decision   ItemKind = "decision"
	Goal       ItemKind = "goal"
	Constraint ItemKind = "constraint"
	Task       ItemKind = "task"
	Fact       ItemKind = "fact"
	Hypothesis ItemKind = "hypothesis"
)

// ItemStatus says whether an item is still true.
type ItemStatus string

// Every status of an item.
const (
	Tentative  ItemStatus = "tentative"
	Active     ItemStatus = "active"
	Superseded ItemStatus = "superseded"
	Resolved   ItemStatus = "resolved"
)

// Confidence says how sure DeltaMind is of an item.
type Confidence string

// Every confidence, from least to most.
const (
	Low     Confidence = "low"
	Medium  Confidence = "medium"
	High    Confidence = "high"
	Certain Confidence = "certain"
)

var confidences = []Confidence{Low, Medium, High, Certain}

// AtLeast reports whether c is as sure as floor, or surer.
func (c Confidence) AtLeast(floor Confidence) bool {
	return slices.Index(confidences, c) >= slices.Index(confidences, floor)
}

// Delta is one change to a snapshot.
type Delta struct {
	Kind DeltaKind `json:"kind"`
	// ID names the item that the delta adds, and TargetID the one that it changes.
	ID          string `json:"id"`
	TargetID    string `json:"targetId"`
	Summary     string `json:"summary"`
	Reason      string `json:"reason"`
	Rationale   string `json:"rationale"`
	SourceTurns []Turn `json:"sourceTurns"`
	// HasSecret is true when a secret was masked anywhere in the delta.
	HasSecret bool `json:"-"`
}

// DeltaKind says what a delta did, as in "decision_made".
type DeltaKind string

// ItemSuperseded is the kind of delta that drops an item, with a Reason.
const ItemSuperseded DeltaKind = "item_superseded"

// Subject returns the id of the item that the delta adds or changes.
func (d Delta) Subject() string { return cmp.Or(d.TargetID, d.ID) }

// IsBranch reports whether the item is a choice between alternatives that is still open.
func (i Item) IsBranch() bool { return slices.Contains(i.Tags, "branch") }

// Turns returns the ids of the item's distinct source turns, in order.
func (i Item) Turns() []string {
	var turns []string
	seen := map[string]bool{"": true}
	for _, turn := range i.SourceTurns {
		if !seen[turn.ID] {
			seen[turn.ID] = true
			turns = append(turns, turn.ID)
		}
	}
	return turns
}

// ReadSnapshot reads a snapshot of format version 1, and masks its secrets.
// An error completes a sentence that starts with the file's name.
func ReadSnapshot(data []byte) (*Snapshot, error) {
	if len(data) > jsonfile.MaxBytes {
		return nil, fmt.Errorf("is larger than the limit of %d MiB", jsonfile.MaxBytes>>20)
	}
	// The version comes first, because another version may have another shape.
	if err := checkSnapshotVersion(data); err != nil {
		return nil, err
	}
	// Each item and delta is masked by itself, so that it can tell whether it had a secret.
	file, err := jsonfile.DecodeUnmasked[snapshotFile](data)
	if err != nil {
		return nil, err
	}
	if file.Items == nil {
		return nil, errors.New(`is not a DeltaMind snapshot: it has no "items"`)
	}
	items, err := readItems(file.Items)
	if err != nil {
		return nil, err
	}
	log, err := readLog(file.DeltaLog)
	if err != nil {
		return nil, err
	}
	return &Snapshot{Timestamp: secret.Hide(file.Timestamp), Items: items, Log: log}, nil
}

// snapshotFile is the outer shape of a snapshot on disk.
type snapshotFile struct {
	Timestamp string            `json:"timestamp"`
	Items     []json.RawMessage `json:"items"`
	DeltaLog  []json.RawMessage `json:"deltaLog"`
}

func checkSnapshotVersion(data []byte) error {
	header, err := jsonfile.DecodeUnmasked[struct{ Version json.RawMessage }](data)
	if err != nil {
		return err
	}
	version, _ := jsonfile.MaskSecrets(string(header.Version))
	switch version {
	case "1", "1.0":
		return nil
	case "":
		return errors.New(`is not a DeltaMind snapshot: it has no "version"`)
	default:
		return fmt.Errorf("has version %.20s, and this release reads only version 1", version)
	}
}
