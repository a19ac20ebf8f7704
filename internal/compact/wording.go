package compact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/sentence"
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

// length counts words. Chinese and Japanese do not set theirs apart, and most have two characters.
func (p phrase) length() int {
	count := 0
	for _, word := range p {
		first, _ := utf8.DecodeRuneInString(word)
		if unicode.Is(unicode.Han, first) {
			count += (utf8.RuneCountInString(word) + 1) / 2
		} else {
			count++
		}
	}
	return count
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
	case sentence.IsOrder(title), isStressed(title):
		return standing
	case containsAny(lower, "session log", "session notes", "session history", "changelog", "work log",
		"工作日志", "更新日志", "作業ログ", "작업 로그"):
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
		"always", "never",
		"правила", "принципы", "предпочтения", "соглашения", "инструкции",
		"regras", "preferências", "princípios", "convenções", "instruções",
		"reglas", "preferencias", "principios", "convenciones", "instrucciones",
		"règles", "préférences", "principes", "consignes",
		"regeln", "präferenzen", "konventionen", "richtlinien", "anweisungen",
	) || containsAny(title,
		"规则", "原则", "准则", "规范", "约定", "守则", "铁律", "红线", "禁止", "禁忌", "必须", "必读", "偏好", "注意事项",
		"規則", "原則", "準則", "規範", "約定", "必須", "注意事項",
		"ルール", "規約", "方針", "厳守", "규칙", "원칙", "컨벤션", "지침", "금지", "선호", "피드백", "주의사항")
}

func probablyNamesRules(subject phrase) bool {
	if subject.length() > shortHeading {
		return false
	}
	return subject.hasAny(
		"user", "rule", "preference", "principle", "convention", "workflow", "important", "critical", "policy",
		"constraints", "identity", "safety", "пользователь", "важно", "usuário", "usuario", "utilisateur",
		"importante", "wichtig",
	) || containsAny(strings.Join(subject, ""),
		"用户", "用戶", "主人", "反馈", "身份", "重要", "约束", "习惯", "教训", "工作流",
		"ユーザー", "フィードバック", "ポリシー", "制約", "사용자", "정책", "중요")
}

// isStressed reports whether a heading has a word such as "CRITICAL" in capitals.
func isStressed(title string) bool {
	return hasInCapitals(title,
		"critical", "important", "mandatory", "must", "required", "forbidden", "rule", "важно", "обязательно",
		"regra", "regla", "obrigatório", "obligatorio", "obligatoire", "importante", "wichtig")
}

func hasInCapitals(text string, wanted ...string) bool {
	for _, word := range words.Split(text) {
		if word == strings.ToUpper(word) && slices.Contains(wanted, strings.ToLower(word)) {
			return true
		}
	}
	return false
}

func namesLiveWork(lower string, subject phrase) bool {
	return subject.startsWithAny(
		"current", "active", "ongoing", "pending", "upcoming", "todo", "todos", "now", "latest",
	) ||
		slices.Equal(subject, phrase{"status"}) ||
		containsAny(lower,
			"in progress", "in flight", "next step", "next up", "project status", "open question", "open issue",
			"open item", "known issue",
			"em andamento", "estado atual", "próximos pas", "en curso", "estado actual", "estado vivo", "en cours",
			"aktueller stand", "текущ", "в работе",
			"当前", "进行中", "待办", "下一步", "已知问题", "當前", "進行中", "現在の", "진행 중", "현재")
}

func namesFinishedWork(lower string, subject phrase) bool {
	if subject.hasAny("not", "definition") || containsAny(lower, "未完", "待完", "完成后", "完成标准", "完了条件", "미완") {
		return false
	}
	return subject.startsWithAny(
		"completed", "done", "finished", "shipped", "resolved", "archive", "archived", "superseded", "obsolete",
		"historical", "history", "earlier", "older", "previous", "past",
	) ||
		subject.endsWithAny("complete", "completed", "done", "finished", "shipped", "resolved", "merged") ||
		containsAny(lower, "完成", "归档", "已解决", "已修复", "已废弃", "完了", "解決済", "완료")
}

func namesOverview(subject phrase) bool {
	if len(subject) == 1 && subject.hasAny("architecture", "project") {
		return true
	}
	if subject.length() > shortHeading {
		return false
	}
	return subject.hasAny(
		"overview", "stack", "commands", "paths", "locations", "structure", "environment", "setup", "people",
		"gotchas", "index",
	) || containsAny(strings.Join(subject, ""),
		"概述", "概况", "概览", "基本信息", "技术栈", "常用命令", "目录结构", "项目结构", "概要", "개요")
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
	if hasInCapitals(text, statuses...) {
		return true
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
