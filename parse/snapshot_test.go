package parse_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

const goodItem = `{"id": "d-1", "kind": "decision", "summary": "Use Redis", "status": "active", "confidence": "high",
	"sourceTurns": [{"turnId": "t-1"}, {"turnId": "t-1", "offset": 4}, {"turnId": "t-2"}], "future": 1}`

func snapshotOf(items string) string {
	return `{"version": 1, "items": [` + items + `], "deltaLog": [{"kind": "mood_changed", "summary": 7}]}`
}

func TestUnknownKindsAndFieldsArePassedOver(t *testing.T) {
	const unknownItem = `{"id": "m-1", "kind": "mood", "summary": [], "status": "sunny"}`
	snapshot, err := parse.ReadSnapshot([]byte(snapshotOf(unknownItem + ", " + goodItem)))
	if err != nil || len(snapshot.Items) != 1 || len(snapshot.Log) != 0 {
		t.Fatalf("got %+v, %v", snapshot, err)
	}
	if item := snapshot.Items[0]; !slices.Equal(item.Turns(), []string{"t-1", "t-2"}) || string(item.Raw) != goodItem {
		t.Errorf("got %+v", item)
	}
}

func TestStraySpacesChangeNothing(t *testing.T) {
	addSpaces := strings.NewReplacer(
		`"decision"`, `"decision "`,
		`"t-2"`, `" t-1"`,
		`"future": 1`, `"tags": [" Branch"]`,
	)
	spaced := addSpaces.Replace(goodItem)
	snapshot, err := parse.ReadSnapshot([]byte(snapshotOf(spaced)))
	if err != nil || len(snapshot.Items) != 1 || !snapshot.Items[0].IsBranch() || len(snapshot.Items[0].Turns()) != 1 {
		t.Errorf("got %+v, %v", snapshot, err)
	}
}

func TestABadSnapshotNamesItsFault(t *testing.T) {
	changed := func(from, to string) string { return snapshotOf(strings.Replace(goodItem, from, to, 1)) }
	for text, want := range map[string]string{
		" \n":                                 "is empty",
		"[]":                                  "want an object, found array",
		"{\"version\": 1,\n\"items\": [{":     "is cut short at line 2, column 12",
		`{"version": 2, "items": {}}`:         "has version 2",
		`{"items": []}`:                       `no "version"`,
		`{"version": 1}`:                      `no "items"`,
		strings.Repeat("[", 20_000):           "is not valid JSON at line 1",
		strings.Repeat(" ", 64<<20+1):         "limit of 64 MiB",
		changed("active", "paused"):           `item 1 ("d-1"): its status "paused"`,
		changed("high", "sure"):               `item 1 ("d-1"): its confidence "sure"`,
		changed(`"Use Redis"`, "4"):           `item 1 ("d-1"): "summary" must be a string`,
		snapshotOf(goodItem + "," + goodItem): `item 2 ("d-1"): an earlier item has the same id`,
		snapshotOf("null"):                    `item 1: it has no "id"`,
	} {
		if _, err := parse.ReadSnapshot([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestASnapshotsSecretsAreMasked(t *testing.T) {
	const token = storetest.Token
	leaky := strings.NewReplacer("d-1", "d-2", `"future": 1`, `"future": "`+token+`"`).Replace(goodItem)
	log := `[{"kind": "decision_made", "rationale": "` + token + `"}]`
	const format = `{"version": 1, "timestamp": %q, "items": [%s, %s], "deltaLog": %s}`
	text := fmt.Sprintf(format, token, goodItem, leaky, log)
	snapshot, err := parse.ReadSnapshot([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if snapshot.Items[0].HasSecret || !snapshot.Items[1].HasSecret || !snapshot.Log[0].HasSecret {
		t.Errorf("the wrong parts are marked: %+v", snapshot)
	}
	for _, part := range []string{snapshot.Timestamp, string(snapshot.Items[1].Raw), snapshot.Log[0].Rationale} {
		if !strings.Contains(part, maskedToken) {
			t.Errorf("%q is not masked", part)
		}
	}
}
