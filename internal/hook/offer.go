package hook

import (
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/transcript"
)

const (
	// agreeingWords are all that a prompt may have if it only agrees.
	agreeingWords = "yes yeah yep yup ya ok okay sure go ahead on do it that this so now proceed continue please pls " +
		"lgtm sounds looks good great perfect fine to me for agreed approved confirm confirmed correct right alright " +
		"let's lets both all of them and option " +
		"да ага ок окей давай хорошо делай сделай продолжай го " +
		"sim pode ser fazer faz seguir segue isso bora manda beleza claro por favor continua sí si vale dale oui ja " +
		"好 好的 好啊 好吧 是 是的 对 對 行 嗯 可以 可以的 继续 继续吧 繼續 确认 確認 同意 没问题 做吧 开始吧 " +
		"네 넵 예 응 ㅇㅇ ㅇㅋ ㄱㄱ 그래 그렇게 좋아 좋아요 오케이 해 해줘 해주세요 진행 진행해 진행해줘 계속 계속해"
	// agreeingStarts are those of Japanese, in which no space comes before an ending.
	agreeingStarts = "はい うん お願い おねがい よろしく どうぞ 進めて 続けて やって それで いいよ いいです 了解 okです"
)

// onlyAgrees reports whether a prompt says no more than "yes" or "go ahead", and so means whatever the agent offered.
func onlyAgrees(prompt string) bool {
	const maxBytes = 60
	if len(prompt) > maxBytes || strings.ContainsAny(prompt, "?？") {
		return false
	}
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' }
	words := strings.FieldsFunc(strings.ToLower(prompt), isSeparator)
	saysMore := slices.ContainsFunc(words, func(word string) bool { return !agrees(word) })
	return len(words) > 0 && !saysMore
}

func agrees(word string) bool {
	isChoice := len(word) == 1 && word != "n" // "2" or "b" picks one of several offers
	startsWord := func(start string) bool { return strings.HasPrefix(word, start) }
	return isChoice ||
		slices.Contains(strings.Fields(agreeingWords), word) ||
		slices.ContainsFunc(strings.Fields(agreeingStarts), startsWord)
}

// offerIn returns the end of an agent's reply, where it asks what to do next.
func offerIn(reply string) string {
	const maxBytes = 300
	reply = strings.TrimSpace(reply)
	if at := strings.LastIndex(reply, "\n\n"); at >= 0 {
		reply = reply[at:]
	}
	return textfile.Tail(reply, maxBytes)
}

// lastReply returns what the agent said last, from the end of its transcript. It is empty if that cannot be read.
func lastReply(path string) string {
	const tailBytes = 128 << 10
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read

	reply := ""
	tail := io.NewSectionReader(file, max(0, info.Size()-tailBytes), tailBytes)
	for step := range transcript.NewReader(tail).Steps() {
		switch step.Kind {
		case transcript.Reply:
			reply = step.Text
		case transcript.ToolCall: // the agent went on working, so it had not asked
			reply = ""
		default:
		}
	}
	return reply
}
