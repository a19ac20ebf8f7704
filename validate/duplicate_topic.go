package validate

import "github.com/claude-memories/claude-memories/internal/duplicates"

var duplicateTopic = Rule{
	Code:     "DUPLICATE_TOPIC",
	Severity: Note,
	Summary:  "Two topics have nearly the same body.",
	Doc: "Copies get edited separately, and end up disagreeing. Two bodies count as copies when they share " +
		"80% of their three-word sequences. The later topic is reported.",
	run: reportDuplicateTopics,
}

func reportDuplicateTopics(p *pass) {
	originals := originalsOfCopies.of(p)
	for _, topic := range p.store.Topics {
		original, isCopy := originals[topic.Path]
		if !isCopy {
			continue
		}
		p.report(problem{
			file:    topic.File,
			span:    topic.Line(firstTextOfBody(topic.File)),
			message: p.nameOf(topic.Path) + " says nearly the same as " + p.nameOf(original),
			hint:    "merge them, and keep one",
		})
	}
}

// originalsOfCopies maps the path of each topic that nearly repeats an earlier topic to the earlier one's path.
var originalsOfCopies = &analysis[map[string]string]{compute: findOriginalsOfCopies}

func findOriginalsOfCopies(p *pass) map[string]string {
	topics := p.store.Topics
	bodies := make([]string, len(topics))
	for i, topic := range topics {
		bodies[i] = topic.Body()
	}
	originals := map[string]string{}
	for _, pair := range duplicates.Find(bodies) {
		originals[topics[pair.Copy].Path] = topics[pair.Original].Path
	}
	return originals
}
