package render

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/validate"
)

const orphanCode validate.Code = "ORPHAN_TOPIC_FILE"

func severityStyle(severity validate.Severity) terminal.Style {
	switch severity {
	case validate.Error:
		return terminal.Red
	case validate.Warning:
		return terminal.Yellow
	default:
		return terminal.Cyan
	}
}

// Report shows each finding under the line that it is about. The last line
// counts the findings, and offers fixCommand if any of them has a fix.
func (t Terminal) Report(report Report, fixCommand string) string {
	p := t.page()
	for _, checked := range report.Stores {
		p.storeFindings(checked.Source, report.listedIn(checked))
	}
	summary := summarise(report)
	if fixable := report.countFixable(); fixable > 0 {
		summary += fmt.Sprintf(" To fix %s: %s", english.Number(fixable), fixCommand)
	}
	p.gap()
	p.line(plain(summary))
	return p.String()
}

// summarise returns a sentence such as "1 error and 2 warnings in 14 topics."
func summarise(report Report) string {
	var counts []string
	for _, severity := range []validate.Severity{validate.Error, validate.Warning, validate.Note} {
		count := report.countListed(severity)
		if count > 0 {
			counts = append(counts, english.Count(count, string(severity)))
		}
	}
	if len(counts) == 0 {
		counts = []string{"No problems"}
	}
	summary := english.List(counts, "and") + " in " + english.Count(report.countTopics(), "topic")
	if len(report.Stores) > 1 {
		summary += " of " + english.Count(len(report.Stores), "store")
	}
	if layouts := unusualLayouts(report); len(layouts) > 0 {
		summary += " (layout: " + strings.Join(layouts, ", ") + ")"
	}
	return summary + offerOfNotes(report) + "."
}

// offerOfNotes tells how to see the notes that are not listed. It is empty if there are none.
func offerOfNotes(report Report) string {
	listed := report.countListed(validate.Note)
	unlisted := report.Count(validate.Note) - listed
	switch {
	case unlisted == 0:
		return ""
	case listed == 0:
		return fmt.Sprintf(" (--notes shows %s)", english.Count(unlisted, "note"))
	default:
		return fmt.Sprintf(" (--notes shows %s more)", english.Number(unlisted))
	}
}

// unusualLayouts names the agents of a report's stores, unless they are all Claude Code's.
func unusualLayouts(report Report) []string {
	var names []string
	for _, checked := range report.Stores {
		if !slices.Contains(names, checked.agentName()) {
			names = append(names, checked.agentName())
		}
	}
	if slices.Equal(names, []string{defaultAgentName()}) {
		return nil
	}
	return names
}

// storeFindings shows the findings of one store. An old store has dozens of
// orphans, so those come last and share one block.
func (p *page) storeFindings(source Source, findings []validate.Finding) {
	var orphans []validate.Finding
	for _, finding := range findings {
		if finding.Code == orphanCode {
			orphans = append(orphans, finding)
		} else {
			p.finding(source, finding)
		}
	}
	switch {
	case len(orphans) == 1:
		p.finding(source, orphans[0])
	case len(orphans) > 1:
		p.orphanList(source, orphans)
	}
}

func (p *page) finding(source Source, finding validate.Finding) {
	place := fmt.Sprintf("%s:%d:%d", source.path(finding.Path), finding.Start.Line, finding.Start.Column)
	p.headline(place, finding)
	// An orphan is about a whole file, so its first line would explain nothing.
	if strings.TrimSpace(finding.Source) != "" && finding.Code != orphanCode {
		p.underlinedSource(finding)
	}
	p.line(plain("  hint: " + finding.Hint))
}

// headline starts a block in the form that compilers use, which editors turn into a link.
func (p *page) headline(place string, finding validate.Finding) {
	p.gap()
	p.line(
		p.paint(terminal.Bold, place+":"),
		plain(" "),
		p.paint(severityStyle(finding.Severity), string(finding.Severity)+":"),
		plain(" "+finding.Message+" "),
		p.paint(terminal.Dim, "["+string(finding.Code)+"]"),
	)
}

func (p *page) underlinedSource(finding validate.Finding) {
	line := splitSourceLine(finding).shortened()
	indent := strings.Repeat(" ", terminal.Width(terminal.Line(line.before)))
	markedWidth := terminal.Width(terminal.Line(line.marked))
	underline := "^" + strings.Repeat("~", max(0, markedWidth-1))
	p.line(plain("  " + line.before + line.marked + line.after))
	p.line(plain("  "+indent), p.paint(severityStyle(finding.Severity), underline))
}

// A sourceLine is the line on which a finding starts, cut around the text that the finding marks.
type sourceLine struct {
	before, marked, after string
}

func splitSourceLine(finding validate.Finding) sourceLine {
	line := finding.Source
	start, end := finding.Start.ByteColumn-1, len(line)
	if finding.End.Line == finding.Start.Line {
		end = finding.End.ByteColumn - 1
	}
	return sourceLine{before: line[:start], marked: line[start:end], after: line[end:]}
}

// shortened cuts a long line down to the part around the marked text.
func (l sourceLine) shortened() sourceLine {
	const maxLineBytes, maxBytesBefore = 120, 60
	if len(l.before)+len(l.marked)+len(l.after) <= maxLineBytes {
		return l
	}
	if len(l.before) > maxBytesBefore {
		l.before = "…" + textfile.Tail(l.before, maxBytesBefore)
	}
	room := maxLineBytes - len(l.before)
	if len(l.marked) > room {
		return sourceLine{before: l.before, marked: textfile.Head(l.marked, room), after: "…"}
	}
	room -= len(l.marked)
	if len(l.after) > room {
		l.after = textfile.Head(l.after, room) + "…"
	}
	return l
}

// orphanList names each orphan on a line of its own, and gives their usual hint once.
func (p *page) orphanList(source Source, orphans []validate.Finding) {
	group := orphans[0]
	indexName := path.Base(source.Store.Memory.Path)
	group.Message = english.Count(len(orphans), "topic") + " are not reachable from " + indexName
	p.headline(source.path(source.Store.Memory.Path), group)
	usualHint := commonestHint(orphans)
	for _, orphan := range orphans {
		name := "  " + source.path(orphan.Path)
		if orphan.Hint == usualHint {
			p.line(plain(name))
		} else {
			p.line(plain(name+" "), p.paint(terminal.Dim, "("+orphan.Hint+")"))
		}
	}
	if usualHint != "" {
		p.line(plain("  hint: " + usualHint))
	}
}

// commonestHint returns the hint that most findings have. It is empty if no two of them share one.
func commonestHint(findings []validate.Finding) string {
	counts := map[string]int{}
	for _, finding := range findings {
		counts[finding.Hint]++
	}
	byCount := func(a, b validate.Finding) int { return counts[a.Hint] - counts[b.Hint] }
	commonest := slices.MaxFunc(findings, byCount).Hint
	if counts[commonest] < 2 {
		return ""
	}
	return commonest
}

// Rules explains each rule.
func (t Terminal) Rules(rules []validate.Rule) string {
	p := t.page()
	for _, rule := range rules {
		p.gap()
		p.line(
			p.paint(terminal.Bold, string(rule.Code)),
			plain(" "),
			p.paint(severityStyle(rule.Severity), "("+string(rule.Severity)+")"),
		)
		p.WriteString(terminal.Wrap(rule.Summary+" "+rule.Doc, "  "))
	}
	return p.String()
}
