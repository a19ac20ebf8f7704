package validate

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/parse"
)

var secretRule = Rule{
	Code:     "SECRET",
	Severity: Error,
	Summary:  "A file contains a private key or an access token.",
	Doc: "Memory is sent to a model, and is often committed. Every text file in the store's folder is " +
		"searched, including archives and logs. A token is recognised by the prefix and length that its issuer " +
		"gives it, for GitHub, GitLab, AWS, Google, Slack, Stripe, npm, Anthropic and OpenAI. Placeholders and " +
		"plain hexadecimal strings do not count. The value is masked in all output.",
	run: reportSecrets,
}

func reportSecrets(p *pass) {
	for file, secret := range allSecrets(p) {
		if secret.Uncertain {
			continue
		}
		p.report(problem{
			file:    file,
			span:    secret.Span,
			subject: fmt.Sprintf("%08x", secret.Digest),
			message: "this looks like " + withArticle(secret.Kind),
			hint:    "revoke it, and write down where it is kept instead of its value",
		})
	}
}

// allSecrets yields the secrets in MEMORY.md, in the topics, and in the other files of the store's folder.
func allSecrets(p *pass) iter.Seq2[*parse.File, parse.Secret] {
	return func(yield func(*parse.File, parse.Secret) bool) {
		for _, file := range slices.Concat(p.files, p.store.OtherFilesWithSecrets) {
			for _, secret := range file.Secrets {
				if !yield(file, secret) {
					return
				}
			}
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
