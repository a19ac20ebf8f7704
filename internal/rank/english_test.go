package rank

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/internal/topictext"
)

// An englishSet is the store and the prompts of testdata/english.txtar.
type englishSet struct {
	corpus Corpus
	// names[i] is the name by which a prompt asks for topic i.
	names   []string
	prompts []string
}

func readEnglishSet(t *testing.T) englishSet {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/english.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := storetest.Files{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	store := files.Read(t)
	set := englishSet{
		corpus:  NewCorpus(topictext.Of(store.Topics)),
		prompts: strings.Split(strings.TrimSpace(files["prompts"]), "\n"),
	}
	for _, topic := range store.Topics {
		set.names = append(set.names, slashpath.Stem(topic.Path))
	}
	return set
}

// misses describes each prompt that does not get exactly the topics that it needs, apart from the known misses.
func (s englishSet) misses(w weights) []string {
	s.corpus.weights = w
	var misses []string
	for _, line := range s.prompts {
		task, wanted, _ := strings.Cut(line, " =>")
		if strings.HasPrefix(task, "(missed)") {
			continue
		}
		var got []string
		search := s.corpus.Search(strings.ReplaceAll(task, `\n`, "\n"))
		for _, candidate := range search.Choose(func(int) bool { return true }) {
			got = append(got, s.names[candidate.Topic])
		}
		want := strings.Fields(wanted)
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			misses = append(misses, line+", got "+strings.Join(got, " "))
		}
	}
	return misses
}

func TestTheEnglishSetMeetsItsFloor(t *testing.T) {
	if misses := readEnglishSet(t).misses(defaultWeights); len(misses) > 0 {
		t.Errorf("these prompts used to be served:\n%s", strings.Join(misses, "\n"))
	}
}

// This keeps the set honest: it must notice the loss of any weight.
func TestTheEnglishSetNeedsEveryWeight(t *testing.T) {
	set := readEnglishSet(t)
	var w weights
	for name, weight := range map[string]*float64{
		"commonWord": &w.commonWord, "generalWord": &w.generalWord, "wordPiece": &w.wordPiece,
		"identifier": &w.identifier, "pastedTotal": &w.pastedTotal, "name": &w.name,
		"description": &w.description, "heading": &w.heading, "saturation": &w.saturation,
		"rarityPower": &w.rarityPower, "passage": &w.passage, "taskPower": &w.taskPower,
		"storePower": &w.storePower, "nameCoverage": &w.nameCoverage, "nearBest": &w.nearBest,
	} {
		w = defaultWeights
		*weight = 0
		if len(set.misses(w)) == 0 {
			t.Errorf("no prompt needs the weight %s", name)
		}
	}
}
