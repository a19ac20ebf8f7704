package compact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/words"
)

// This file reads from the wording of a heading or a line how much an agent needs it.

// A phrase is the words of a short text, in lower case.
type phrase []string

func phraseOf(text string) phrase {
	var found phrase
	for _, word := range words.Split(text) {
		found = append(found, words.Fold(word))
	}
	return found
}

func (p phrase) hasAny(wanted ...string) bool {
	return slices.ContainsFunc(p, func(word string) bool { return slices.Contains(wanted, word) })
}

func (p phrase) startsWithAny(wanted ...string) bool {
	return len(p) > 0 && slices.Contains(wanted, p[0])
}

func (p phrase) endsWithAny(wanted ...string) bool {
	return len(p) > 0 && slices.Contains(wanted, p[len(p)-1])
}

// containsAny is for phrases of several words, and for scripts that do not set their words apart.
func containsAny(text string, wanted ...string) bool {
	return slices.ContainsFunc(wanted, func(part string) bool { return strings.Contains(text, part) })
}

// headingPriority returns what a heading says about its section, or unranked if it says nothing.
func headingPriority(title string) priority {
	lower := strings.ToLower(title)
	subject := phraseOf(withoutAsides(withoutDates(title)))
	switch {
	case clearlyNamesRules(title), probablyNamesRules(subject):
		return standing
	case namesLiveWork(lower, subject), saysLive(title):
		return current
	case namesFinishedWork(lower, subject), saysFinished(title):
		return finished
	case containsAny(lower, "session log", "session notes", "session history", "changelog", "work log"):
		return dated
	case namesOverview(subject):
		return overview
	}
	return unranked
}

// shortHeading is the most words of a heading in which an ambiguous word still decides.
// "User profile" is about the user, and "User profile page and avatar crop" is about a feature.
const shortHeading = 3

func clearlyNamesRules(title string) bool {
	return phraseOf(title).hasAny(
		"rules", "feedback", "preferences", "principles", "instructions", "conventions", "guidelines",
		"always", "never", "правила", "regras", "preferências", "reglas", "règles", "regeln",
	) || containsAny(title,
		"规则", "原则", "准则", "规范", "禁止", "偏好", "用户", "反馈", "身份",
		"ルール", "ユーザー", "규칙", "원칙", "정책", "사용자")
}

func probablyNamesRules(subject phrase) bool {
	return len(subject) <= shortHeading && subject.hasAny(
		"user", "rule", "preference", "principle", "convention", "workflow", "important", "critical", "policy",
		"constraints", "identity", "safety",
	)
}

func namesLiveWork(lower string, subject phrase) bool {
	return subject.startsWithAny(
		"current", "active", "ongoing", "pending", "upcoming", "todo", "todos", "now", "latest",
	) ||
		slices.Equal(subject, phrase{"status"}) ||
		containsAny(lower,
			"in progress", "in flight", "next step", "next up", "project status", "open question", "open issue",
			"open item", "known issue", "当前", "进行中", "待办", "進行中", "진행 중")
}

func namesFinishedWork(lower string, subject phrase) bool {
	if subject.hasAny("not", "definition") || containsAny(lower, "未完", "待完", "미완") {
		return false
	}
	return subject.startsWithAny(
		"completed", "done", "finished", "shipped", "resolved", "archive", "archived", "superseded", "obsolete",
		"historical", "history", "earlier", "older", "previous", "past",
	) ||
		subject.endsWithAny("complete", "completed", "done", "finished", "shipped", "resolved", "merged") ||
		containsAny(lower, "完成", "归档", "完了", "완료")
}

func namesOverview(subject phrase) bool {
	if len(subject) == 1 && subject.hasAny("architecture", "project") {
		return true
	}
	return len(subject) <= shortHeading && subject.hasAny(
		"overview", "stack", "commands", "paths", "locations", "structure", "environment", "setup", "people",
		"gotchas", "index",
	)
}

// statusOf returns what the first lines of a section say after a label such as "Status:" or "Date:".
// It is in round brackets, as if it were part of the heading, or empty.
func statusOf(s *section) string {
	const mostBlocks, mostLines, longestLine = 2, 3, 80
	var status strings.Builder
	for _, b := range s.blocks[:min(len(s.blocks), mostBlocks)] {
		lines := strings.SplitN(b.text, "\n", mostLines+1)
		for _, line := range lines[:len(lines)-1] {
			label, value, _ := strings.Cut(markdown.Plain(line[markdown.ContentStart(line):]), ":")
			isLabel := slices.Contains([]string{"status", "date", "updated", "last updated"}, strings.ToLower(label))
			if isLabel && len(line) <= longestLine {
				status.WriteString(" (" + strings.TrimSpace(value) + ")")
			}
		}
	}
	return status.String()
}

// isInstruction reports whether a line opens with an order.
func isInstruction(line string) bool {
	isDecoration := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '[' }
	opening := strings.ToLower(strings.TrimLeftFunc(line, isDecoration))
	return slices.ContainsFunc([]string{
		"always ", "never ", "do not ", "don't ", "don’t ", "important", "critical:", "critical**",
		"must ", "you must ", "必须", "禁止", "不要", "必ず", "絶対", "반드시", "절대", "всегда ", "никогда ", "sempre ", "nunca ",
	}, func(order string) bool { return strings.HasPrefix(opening, order) })
}

// isCrossedOff reports whether a list item is ticked or struck through.
func isCrossedOff(line string) bool {
	isTicked := strings.HasPrefix(line, "[x] ") || strings.HasPrefix(line, "[X] ")
	isStruck := strings.HasPrefix(line, "~~") && strings.HasSuffix(line, "~~")
	return isTicked || isStruck
}

// saysFinished reports whether a text gives its subject a status such as "DONE" or "(shipped in v2)",
// and does not go on to say that something is left to do.
func saysFinished(text string) bool {
	isFinished := strings.Contains(text, "✅") || hasStatus(text,
		"done", "complete", "completed", "finished", "shipped", "merged", "resolved", "fixed", "closed",
		"superseded", "obsolete", "archived", "abandoned", "cancelled")
	return isFinished && !phraseOf(text).hasAny(
		"not", "never", "but", "until", "partly", "partially", "awaiting", "pending", "remaining", "next", "needs",
		"todo", "open", "blocked", "progress")
}

// saysLive reports whether a text gives its subject a status such as "WIP" or "(active)".
func saysLive(text string) bool {
	return strings.Contains(text, "IN PROGRESS") || strings.Contains(strings.ToLower(text), "(in progress") ||
		hasStatus(text, "wip", "active", "ongoing", "current", "blocked")
}

// hasStatus reports whether one of some words is used as a status: in capitals, or as a clause by itself.
// In "merged configs are cached" or "a fixed timestep" the word is no status.
func hasStatus(text string, statuses ...string) bool {
	if !containsAny(strings.ToLower(text), statuses...) {
		return false
	}
	for _, word := range words.Split(text) {
		if word == strings.ToUpper(word) && slices.Contains(statuses, strings.ToLower(word)) {
			return true
		}
	}
	clauses := strings.FieldsFunc(strings.ReplaceAll(text, " - ", ","), func(r rune) bool {
		return strings.ContainsRune(",;:.()[]|—–·", r)
	})
	return slices.ContainsFunc(clauses, func(clause string) bool {
		said := phraseOf(withoutDates(clause))
		return said.startsWithAny(statuses...) && endsStatus(said[1:])
	})
}

// endsStatus reports whether the words after a status are none, or only say when or where.
func endsStatus(rest phrase) bool {
	return len(rest) == 0 || rest.startsWithAny("in", "on", "as", "by", "via")
}

// withoutAsides removes what a heading says in round brackets, unless that is all that it says.
func withoutAsides(title string) string {
	depth := 0
	bare := strings.Map(func(r rune) rune {
		switch {
		case r == '(', r == '（':
			depth++
		case r == ')', r == '）':
			depth = max(0, depth-1)
		case depth == 0:
			return r
		}
		return -1
	}, title)
	if strings.TrimSpace(bare) == "" {
		return title
	}
	return bare
}
