package validate

var brokenTopicLink = Rule{
	Code:     "BROKEN_TOPIC_LINK",
	Severity: Warning,
	Summary:  "A topic's Markdown link names a file in the store's folder that is not there.",
	Doc: "In a topic that is mostly entries, an arrow counts too. Links to the rest of the project are not checked. " +
		"The fix is that of MISSING_TOPIC_FILE.",
	run: reportBrokenTopicLinks,
}

func reportBrokenTopicLinks(p *pass) {
	for _, link := range deadLinks.of(p) {
		if link.file != p.store.Memory {
			p.report(describeDeadLink(p, link))
		}
	}
}
