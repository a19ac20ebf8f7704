package secret

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/ascii"
)

// This file knows the words that announce a password, and what may stand between them and the value.

// A space in a label stands for any separator, or none. Only the case of ASCII letters is ignored.
var (
	passwordLabels = []string{
		"password", "passwd", "passphrase", "passcode", "pass", "pwd", "pw",
		"passwort", "kennwort", "mot de passe", "senha", "contraseña",
		"密码", "密碼", "パスワード", "비밀번호", "пароль", "Пароль",
	}
	keyLabels = []string{"secret", "api key", "secret key", "access key", "api token", "auth token", "access token"}
)

// kindOfLabel returns the kind of secret that the last words of text announce, or "".
func kindOfLabel(text string) string {
	for text != "" && isMarkup(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	switch {
	case !mayEndLabel(text):
		return ""
	case strings.HasSuffix(text, "ypass"), strings.HasSuffix(text, "ompass"):
		return "" // "bypass" and "compass" are no labels
	case endsInLabel(text, passwordLabels):
		return "password"
	case endsInLabel(text, keyLabels):
		return "secret key"
	default:
		return ""
	}
}

// mayEndLabel is a quick test of the last two characters of text against those of every label above.
// Each colon in a store is tested, and this rules out nearly all of them.
func mayEndLabel(text string) bool {
	if len(text) < 2 {
		return false
	}
	ending := [2]byte{toLower(text[len(text)-2]), toLower(text[len(text)-1])}
	switch string(ending[:]) {
	case "rd", "wd", "pw", "de", "se", "ss", "rt", "ha", "et", "ey", "en":
		return true
	default:
		return ending[0] >= utf8.RuneSelf
	}
}

func endsInLabel(text string, labels []string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return endsInWords(text, label) })
}

func endsInWords(text, words string) bool {
	for ; words != ""; words = words[:len(words)-1] {
		c := words[len(words)-1]
		switch {
		case c == ' ':
			text = strings.TrimRight(text, ` _-\`)
		case text == "" || toLower(text[len(text)-1]) != c:
			return false
		default:
			text = text[:len(text)-1]
		}
	}
	return true
}

// skipQualifier returns what follows "password" without the words that say
// which password is meant: "_PROD", "2", " (staging)" or " for the admin".
func skipQualifier(text string) string {
	text = strings.TrimLeft(text, "0123456789")
	if strings.HasPrefix(text, "_") {
		return strings.TrimLeft(text, "_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	}
	line, _, _ := strings.Cut(text, "\n")
	words := skipMarkup(line)
	if closer := strings.IndexByte(line, ')'); closer >= 0 && strings.HasPrefix(words, "(") {
		return text[closer+1:]
	}
	if !strings.HasPrefix(words, "for ") {
		return text
	}
	for i := range len(line) {
		if strings.HasPrefix(line[i:], ". ") {
			break // the sentence ends without a value
		}
		if line[i] == ':' || strings.HasPrefix(line[i:], " is ") {
			return text[i:]
		}
	}
	return text
}

// connectors may stand between a label and its value. One that is the start of another comes after it.
var connectors = []string{
	"=>", "=", ":", "：", "|", "→", "->", "—", "–", "- ", "is ", "is:", "was ", "now ", "set ", "to ",
}

// skipConnectors returns text without the markup and the connectors at its start, as in "** is now `".
func skipConnectors(text string) string {
	for {
		text = skipMarkup(text)
		found := slices.IndexFunc(connectors, func(connector string) bool { return strings.HasPrefix(text, connector) })
		if found < 0 {
			return text
		}
		text = text[len(connectors[found]):]
	}
}

// skipMarkup returns text without the spaces, quotes and emphasis marks at its start.
func skipMarkup(text string) string {
	return strings.TrimLeft(text, asciiMarkup+"\u00a0“‘„«「")
}

// asciiMarkup may stand around a label or a value. In a JSON log, a backslash comes before each quote.
const asciiMarkup = " \t*_`\"'\\"

func isMarkup(c byte) bool {
	return !ascii.IsAlphanumeric(c) && strings.IndexByte(asciiMarkup, c) >= 0
}
