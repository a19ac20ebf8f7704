package validate

import "fmt"

var possibleSecret = Rule{
	Code:     "POSSIBLE_SECRET",
	Severity: Warning,
	Summary: "A file contains a random-looking value that is labelled as a password or secret key, or a URL with " +
		"such a password.",
	Doc: "This is a warning because, unlike a token, a password has no fixed form. Placeholders, variables " +
		"such as $DB_PASSWORD and ordinary words do not count. The same files are searched as for SECRET, and the " +
		"value is masked in all output.",
	run: reportPossibleSecrets,
}

func reportPossibleSecrets(p *pass) {
	for file, secret := range allSecrets(p) {
		if !secret.Uncertain {
			continue
		}
		// A password can be short enough to guess, and the whole digest in a published report would confirm a guess.
		const digestMask = 0xfff
		p.report(problem{
			file:    file,
			span:    secret.Span,
			subject: fmt.Sprintf("%03x", secret.Digest&digestMask),
			message: "this looks like " + withArticle(secret.Kind),
			hint:    "if it is real, change it, and write down where it is kept instead of its value",
		})
	}
}
