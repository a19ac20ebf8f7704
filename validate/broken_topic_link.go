package validate

var brokenTopicLink = Rule{
	Code:     "BROKEN_TOPIC_LINK",
	Severity: Warning,
	Summary:  "A link in a topic leads to a file in the store's folder that does not exist.",
	Doc: "This covers Markdown links, Serena's `mem:` links, and arrows in a topic that is mostly a list of " +
		"entries. Links to the rest of the project are not checked. The fix works as it does for " +
		"MISSING_TOPIC_FILE.",
	run: reportBrokenTopicLinks,
}

func reportBrokenTopicLinks(p *pass) {
	for _, link := range deadLinks.of(p) {
		if link.file != p.store.Memory {
			p.report(describeDeadLink(p, link))
		}
	}
}
