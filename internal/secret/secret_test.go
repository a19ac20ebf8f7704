package secret_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/secret"
)

const (
	upper        = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	alphanumeric = upper + "abcdefghijklmnopqrstuvwxyz0189"
)

// random makes the bodies, so that this file holds nothing that looks like a credential.
func random(alphabet string, length int) string {
	return draw(rand.New(rand.NewPCG(7, uint64(length))), alphabet, length)
}

func draw(source *rand.Rand, alphabet string, length int) string {
	body := make([]byte, length)
	for i := range body {
		body[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(body)
}

func TestTokensAreFoundAtAnyOffset(t *testing.T) {
	kindByToken := map[string]string{
		"ghp_" + random(alphanumeric, 36):                                         "GitHub token",
		"github_pat_" + random(alphanumeric, 22) + "_" + random(alphanumeric, 59): "GitHub token",
		"glpat-" + random(alphanumeric, 20):                                       "GitLab token",
		"AKIA" + random(upper, 16):                                                "AWS access key",
		"AIza" + random(alphanumeric, 35):                                         "Google API key",
		"xoxb-" + random("0123456789", 12) + "-" + random(alphanumeric, 24):       "Slack token",
		"sk_live_" + random(alphanumeric, 24):                                     "Stripe key",
		"npm_" + random(alphanumeric, 36):                                         "npm token",
		"sk-ant-api03-" + random(alphanumeric, 95):                                "Anthropic key",
		"sk-proj-" + random(alphanumeric, 100):                                    "OpenAI key",
	}
	for token, kind := range kindByToken {
		// The finder only samples the text, so the offset matters.
		for offset := range 20 {
			for _, after := range []string{"", ". More", "_ in italics"} {
				checkToken(t, strings.Repeat(" ", offset), token, after, kind)
				checkToken(t, strings.Repeat(" ", offset), escapeForMarkdown.Replace(token), after, kind)
			}
		}
	}
}

var escapeForMarkdown = strings.NewReplacer("_", `\_`, "-", `\-`)

func checkToken(t *testing.T, before, token, after, kind string) {
	t.Helper()
	text := before + token + after
	found := secret.Find(text)
	if len(found) != 1 || found[0].Kind != kind || !strings.HasPrefix(text[found[0].Start:found[0].End], token) {
		t.Fatalf("in %q: got %v, want one %s", text, found, kind)
	}
	if hidden := secret.Hide(text); len(hidden) != len(text) || strings.Contains(hidden, token[len(token)-8:]) {
		t.Fatalf("%q is hidden as %q", text, hidden)
	}
}

func TestGitHubsLongToken(t *testing.T) {
	part := func(length int) string { return random(alphanumeric+"-_", length) }
	token := "ghs_" + "481516_eyJ" + part(33) + ".eyJ" + part(400) + "." + part(86)
	checkToken(t, "use ", token, ". Then", "GitHub token")
	checkToken(t, `\_`, escapeForMarkdown.Replace(token), `\_`, "GitHub token")
}

func TestATokenIsFoundWhateverTouchesIt(t *testing.T) {
	token := "ghp_" + random(alphanumeric, 36)
	for _, text := range []string{
		`line\n` + token, "key%3D" + token, `\u003e` + token, "\x1b[1;32m" + token + "\x1b[0m", "\x1b[m" + token,
		"GH_TOKEN_" + token, "token-" + token, token + "--expires soon", token + "_old", "_" + token + "-ci_",
	} {
		if found := secret.Find(text); len(found) != 1 || text[found[0].Start:found[0].End] != token {
			t.Errorf("in %q: got %v", text, found)
		}
	}
}

func TestTwoTokensInOneWordAreBothHidden(t *testing.T) {
	token, hidden := "ghp_"+random(alphanumeric, 36), "ghp_"+strings.Repeat("*", 36)
	if got := secret.Hide(token + "-" + token); got != hidden+"-"+hidden {
		t.Errorf("got %q", got)
	}
}

func TestLookalikesAreNotSecrets(t *testing.T) {
	for _, text := range []string{
		"ghp_" + strings.Repeat("x", 36),
		"ghp_" + "abcdefghijklmnopqrstuvwxyz0123456789",
		"ghp_" + random(alphanumeric, 20),
		"my" + "ghp_" + random(alphanumeric, 36),
		"AKIA" + "IOSFODNN7EXAMPLE",
		"sk-ant-put-your-own-key-here-before-you-run-this-script",
		"ghs_" + "APPID_JWTHEADER_GOES_HERE.PAYLOAD." + strings.Repeat("x", 40),
		"task-" + random(alphanumeric, 48),
		random("0123456789abcdef", 40),
		"npm_" + random("0123456789abcdef", 36),
		"ghp_" + "YOUR0GITHUB0TOKEN0GOES0HERE000000000",
		"-----BEGIN PRIVATE" + " KEY----- files live in /srv/deploy/projects/Backend/config/secrets/keys",
		"-----BEGIN RSA PRIVATE" + " KEY----- is how such a file starts",
	} {
		if found := secret.Find(text); len(found) > 0 {
			t.Errorf("%q is taken for %v", text, found)
		}
	}
}

func TestEveryLineOfAPrivateKeyIsHidden(t *testing.T) {
	lines := []string{random(alphanumeric, 64), random(alphanumeric, 63) + "+", random(alphanumeric, 18) + "=="}
	const label = "OPENSSH PRIVATE" + " KEY-----\n"
	text := "key:\n-----BEGIN " + label + strings.Join(lines, "\n") + "\n-----END " + label + "after\n"
	hidden := secret.Hide(text)
	for _, line := range lines {
		if strings.Contains(hidden, line) || !secret.Leaks(" "+line+"\n", text) {
			t.Errorf("%q shows, or does not count as a leak", line)
		}
	}
	if !strings.HasSuffix(hidden, "KEY-----\nafter\n") || secret.Leaks("after", text) {
		t.Errorf("the text after the key is taken for part of it:\n%s", hidden)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("-----BEGIN PRIVATE" + " KEY-----\nghp_" + random(alphanumeric, 36))
	f.Add(`ghs\_1\_a.b.c password: "a" x://u:p@h`)
	f.Fuzz(func(t *testing.T, text string) {
		token := "ghp_" + random(alphanumeric, 36)
		if both := text + " " + token + " " + text; strings.HasPrefix(secret.Hide(both)[len(text)+1:], token) {
			t.Fatalf("the token in %q is missed", both)
		}
		end := 0
		for _, match := range secret.Find(text) {
			if match.Start < end || match.End <= match.Start || match.End > len(text) {
				t.Fatalf("%v is out of order or of range", match)
			}
			end = match.End
		}
	})
}
