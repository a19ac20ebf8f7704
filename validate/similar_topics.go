package validate

import (
	"github.com/claude-memories/claude-memories/internal/nearest"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
)

// A search for a similar name compares each letter of the missing name with each letter of every topic's name. These
// limits keep a large store that is full of dead links from taking quadratic time. Later names get no suggestion.
const (
	maxSpellingSearches  = 200
	maxLetterComparisons = 100_000_000
)

// similarTopics maps a name that leads nowhere to the path of the topic with the closest spelling, if one is close.
// Its keys are the stems of dead links and the targets of dangling wikilinks.
var similarTopics = &analysis[map[string]string]{compute: findSimilarTopics}

func findSimilarTopics(p *pass) map[string]string {
	// Names are compared without a type prefix such as "feedback_", which would make any two look alike.
	stems := make([]string, len(p.store.Topics))
	pathOfStem := make(map[string]string, len(p.store.Topics))
	lettersInStems := 0
	for i, topic := range p.store.Topics {
		_, stems[i] = storefile.CutType(slashpath.Stem(topic.Path))
		pathOfStem[stems[i]] = topic.Path
		lettersInStems += len(stems[i])
	}

	similar := map[string]string{}
	comparisons := 0
	for _, name := range unresolvedNames(p) {
		_, isSearched := similar[name]
		if isSearched {
			continue
		}
		comparisons += len(name) * lettersInStems
		if len(similar) == maxSpellingSearches || comparisons > maxLetterComparisons {
			break
		}
		_, stem := storefile.CutType(name)
		closest, _ := nearest.Name(stem, stems)
		similar[name] = pathOfStem[closest]
	}
	return similar
}

// unresolvedNames lists the names that need a suggestion. Dead links come first because they matter more.
func unresolvedNames(p *pass) []string {
	var names []string
	for _, link := range deadLinks.of(p) {
		if len(link.likelyTargets) == 0 {
			names = append(names, slashpath.Stem(link.reference.Path))
		}
	}
	for file, reference := range p.references() {
		if isDanglingWikilink(reference) {
			names = append(names, file.At(reference.Target))
		}
	}
	return names
}
