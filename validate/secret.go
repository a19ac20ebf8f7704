package validate

import (
	"fmt"
	"strings"
)

var secretRule = Rule{
	Code:     "SECRET",
	Severity: Error,
	Summary:  "A file holds a private key or an access token.",
	Doc: "Memory is sent to a model, and is often committed. A token is a whole word with the prefix and length " +
		"that GitHub, GitLab, AWS, Google, Slack, Stripe, npm, Anthropic or OpenAI gives one. " +
		"Placeholders and plain hex do not count. No output shows the value, and a patch that would is withheld.",
	run: reportSecrets,
}

func reportSecrets(p *pass) {
	for _, file := range p.files {
		for _, secret := range file.Secrets {
			p.report(problem{
				file:    file,
				span:    secret.Span,
				subject: fmt.Sprintf("%08x", secret.Digest),
				message: "this looks like " + withArticle(secret.Kind),
				hint:    "revoke it, and note where it is kept in place of its value",
			})
		}
	}
}

// withArticle puts "a" or "an" before a kind of secret, as in "an AWS access key" and "an npm token".
func withArticle(kind string) string {
	if strings.ContainsAny(kind[:1], "AEIOaeio") || strings.HasPrefix(kind, "npm") {
		return "an " + kind
	}
	return "a " + kind
}
