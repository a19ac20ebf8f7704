package validate

var missingTopicFile = Rule{
	Code:     "MISSING_TOPIC_FILE",
	Severity: Error,
	Summary:  "A link or arrow in MEMORY.md leads to a file that does not exist.",
	Doc: "The agent is told about a note that it cannot open. Letter case must match on every operating " +
		"system. If exactly one file has the same name apart from case, separators, a type prefix or its folder, " +
		"the fix points the link at that file, and updates link text that only repeats the file name. A note that " +
		"was moved to archive/ or a similar folder gets a hint and no fix, because it was taken out of use on " +
		"purpose.",
	run: reportMissingTopicFiles,
}

func reportMissingTopicFiles(p *pass) {
	for _, link := range deadLinks.of(p) {
		if link.file == p.store.Memory {
			p.report(describeDeadLink(p, link))
		}
	}
}
