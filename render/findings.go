package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/validate"
)

const orphanCode validate.Code = "ORPHAN_TOPIC_FILE"

var severityStyles = map[validate.Severity]terminal.Style{
	validate.Error: terminal.Red, validate.Warning: terminal.Yellow, validate.Note: terminal.Cyan,
}

// Report shows each finding in its source, and ends with a line that counts
// them and offers fixCommand for those that have a fix.
func (t Terminal) Report(report Report, fixCommand string) string {
	p := t.page()
	topics, fixable := 0, 0
	for _, checked := range report.Stores {
		topics += len(checked.Store.Topics)
		var orphans []validate.Finding
		for source, finding := range (Report{[]Checked{checked}, report.Notes}).listed() {
			fixable += min(1, len(finding.Fix))
			if finding.Code == orphanCode {
				orphans = append(orphans, finding)
			} else {
				p.finding(source, finding)
			}
		}
		p.orphans(checked.Source, orphans)
	}
	p.gap()
	summary := summarise(report, topics)
	if fixable > 0 {
		summary += fmt.Sprintf(" To fix %s: %s", english.Number(fixable), fixCommand)
	}
	p.line(plain(summary))
	return p.String()
}

func summarise(report Report, topics int) string {
	var counts []string
	for _, severity := range []validate.Severity{validate.Error, validate.Warning, validate.Note} {
		if count := report.Count(severity); count > 0 && (report.Notes || severity != validate.Note) {
			counts = append(counts, english.Count(count, string(severity)))
		}
	}
	if counts == nil {
		counts = []string{"No problems"}
	}
	summary := english.List(counts, "and") + " in " + english.Count(topics, "topic")
	if len(report.Stores) > 1 {
		summary += " of " + english.Count(len(report.Stores), "store")
	}
	if notes := report.Count(validate.Note); notes > 0 && !report.Notes {
		summary += fmt.Sprintf(" (--notes shows %s)", english.Count(notes, "note"))
	}
	return summary + "."
}

func (p *page) headline(place string, finding validate.Finding) {
	p.gap()
	p.line(p.paint(terminal.Bold, place+":"), plain(" "), p.paint(severityStyles[finding.Severity], string(finding.Severity)+":"),
		plain(" "+finding.Message+" "), p.paint(terminal.Dim, "["+string(finding.Code)+"]"))
}

func placeOf(source Source, finding validate.Finding) string {
	return fmt.Sprintf("%s:%d:%d", source.path(finding.Path), finding.Start.Line, finding.Start.Column)
}

func (p *page) finding(source Source, finding validate.Finding) {
	p.headline(placeOf(source, finding), finding)
	if strings.TrimSpace(finding.Source) != "" && finding.Code != orphanCode {
		before, marked, after := excerpt(finding)
		p.line(plain("  " + before + marked + after))
		underline := "^" + strings.Repeat("~", max(0, terminal.Width(terminal.Line(marked))-1))
		p.line(plain("  "+terminal.Pad("", terminal.Width(terminal.Line(before)))), p.paint(severityStyles[finding.Severity], underline))
	}
	p.line(plain("  hint: " + finding.Hint))
}

// excerpt cuts a long line down to the part around the finding.
func excerpt(finding validate.Finding) (before, marked, after string) {
	const context, whole = 60, 120
	start, end := finding.Start.ByteColumn-1, len(finding.Source)
	if finding.End.Line == finding.Start.Line {
		end = finding.End.ByteColumn - 1
	}
	before, marked, after = finding.Source[:start], finding.Source[start:end], finding.Source[end:]
	if len(finding.Source) <= whole {
		return before, marked, after
	}
	if len(before) > context {
		before = "…" + strings.ToValidUTF8(before[len(before)-context:], "")
	}
	if room := whole - len(before); len(marked) > room {
		return before, textfile.Head(marked, room), "…"
	} else if room -= len(marked); len(after) > room {
		after = textfile.Head(after, room) + "…"
	}
	return before, marked, after
}

// orphans gathers a store's orphans, of which an old store has dozens, into one block.
func (p *page) orphans(source Source, orphans []validate.Finding) {
	if len(orphans) == 1 {
		p.finding(source, orphans[0])
	}
	if len(orphans) < 2 {
		return
	}
	all := orphans[0]
	all.Message = english.Count(len(orphans), "topic") + " are not reachable from MEMORY.md"
	p.headline(source.path(source.Store.Memory.Path), all)
	usual := commonestHint(orphans)
	for _, orphan := range orphans {
		if orphan.Hint == usual {
			p.line(plain("  " + source.path(orphan.Path)))
		} else {
			p.line(plain("  "+source.path(orphan.Path)+" "), p.paint(terminal.Dim, "("+orphan.Hint+")"))
		}
	}
	p.line(plain("  hint: " + usual))
}

func commonestHint(findings []validate.Finding) string {
	counts := map[string]int{}
	for _, finding := range findings {
		counts[finding.Hint]++
	}
	return slices.MaxFunc(findings, func(a, b validate.Finding) int { return counts[a.Hint] - counts[b.Hint] }).Hint
}

// Rules explains each rule.
func (t Terminal) Rules(rules []validate.Rule) string {
	p := t.page()
	for _, rule := range rules {
		p.gap()
		p.line(p.paint(terminal.Bold, string(rule.Code)), plain(" "), p.paint(severityStyles[rule.Severity], "("+string(rule.Severity)+")"))
		p.WriteString(terminal.Wrap(rule.Summary+" "+rule.Doc, "  "))
	}
	return p.String()
}
