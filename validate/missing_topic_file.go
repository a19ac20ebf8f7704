package validate

var missingTopicFile = Rule{
	Code:     "MISSING_TOPIC_FILE",
	Severity: Error,
	Summary:  "A link or arrow in MEMORY.md names no file.",
	Doc: "The agent is told of a note that it cannot open. Letter case must match, on every system. " +
		"The fix retargets the reference if exactly one file differs from it only by case, separators, " +
		"type prefix or folder. A link's text changes too where it only names the file.",
	run: reportMissingTopicFiles,
}

func reportMissingTopicFiles(p *pass) {
	for _, link := range deadLinks.of(p) {
		if link.file == p.store.Memory {
			p.report(describeDeadLink(p, link))
		}
	}
}
