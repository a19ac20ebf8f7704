package render

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

const (
	toolName = "claude-memories"
	toolURL  = "https://github.com/claude-memories/claude-memories"

	sarifLanguage = "en-US"
)

// The parts of SARIF 2.1.0 that a report needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool       sarifTool     `json:"tool"`
		Language   string        `json:"language"`
		Newlines   []string      `json:"newlineSequences"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		Name           string      `json:"name"`
		Version        string      `json:"version"`
		Language       string      `json:"language"`
		InformationURI string      `json:"informationUri"`
		Rules          []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               validate.Code `json:"id"`
		ShortDescription sarifText     `json:"shortDescription"`
		FullDescription  sarifText     `json:"fullDescription"`
		Help             sarifText     `json:"help"`
		Default          sarifLevel    `json:"defaultConfiguration"`
	}
	sarifLevel struct {
		Level validate.Severity `json:"level"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID       validate.Code     `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        validate.Severity `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		Fixes        []sarifFix        `json:"fixes,omitempty"`
	}
	sarifLocation struct {
		Physical sarifPlace `json:"physicalLocation"`
	}
	sarifPlace struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
)

// SARIF returns the report as a SARIF 2.1.0 log, for code scanning.
func (r Report) SARIF(toolVersion string) string {
	rules := validate.Rules()
	run := sarifRun{
		Tool:       sarifTool{Driver: newSARIFDriver(toolVersion, rules)},
		Language:   sarifLanguage,
		Newlines:   []string{"\r\n", "\n", "\r"},
		ColumnKind: "unicodeCodePoints",
		Results:    []sarifResult{},
	}
	timesSeen := map[string]int{}
	for source, finding := range r.listed() {
		result := newSARIFResult(source, finding, rules)
		// GitHub follows an alert from run to run by this fingerprint alone, and it must be unique in its file.
		timesSeen[finding.Fingerprint]++
		lineHash := fmt.Sprintf("%s:%d", finding.Fingerprint, timesSeen[finding.Fingerprint])
		result.Fingerprints["primaryLocationLineHash"] = lineHash
		run.Results = append(run.Results, result)
	}
	return JSON(sarifLog{
		Schema:  "https://json.schemastore.org/sarif-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	})
}

func newSARIFDriver(toolVersion string, rules []validate.Rule) sarifDriver {
	driver := sarifDriver{Name: toolName, Version: toolVersion, Language: sarifLanguage, InformationURI: toolURL}
	for _, rule := range rules {
		explanation := sarifText{Text: rule.Summary + " " + rule.Doc}
		driver.Rules = append(driver.Rules, sarifRule{
			ID:               rule.Code,
			ShortDescription: sarifText{Text: rule.Summary},
			FullDescription:  explanation,
			Help:             explanation,
			Default:          sarifLevel{Level: rule.Severity},
		})
	}
	return driver
}

func newSARIFResult(source Source, finding validate.Finding, rules []validate.Rule) sarifResult {
	place := sarifPlace{
		Artifact: newSARIFArtifact(source.path(finding.Path)),
		Region:   newSARIFRegion(finding.Start, finding.End),
	}
	result := sarifResult{
		RuleID:       finding.Code,
		RuleIndex:    slices.IndexFunc(rules, func(rule validate.Rule) bool { return rule.Code == finding.Code }),
		Level:        finding.Severity,
		Message:      sarifMessage(messageWithHint(finding)),
		Locations:    []sarifLocation{{Physical: place}},
		Fingerprints: map[string]string{"claudeMemories/v1": finding.Fingerprint},
	}
	if len(finding.Fix) > 0 {
		result.Fixes = []sarifFix{newSARIFFix(source, finding)}
	}
	return result
}

func newSARIFFix(source Source, finding validate.Finding) sarifFix {
	fix := sarifFix{Description: sarifMessage(finding.Hint)}
	for _, edit := range finding.Fix {
		replacement := sarifReplacement{
			Deleted:  newSARIFRegion(source.Store.Locate(edit)),
			Inserted: sarifText{Text: edit.Text},
		}
		fix.Changes = append(fix.Changes, sarifChange{
			Artifact:     newSARIFArtifact(source.path(edit.Path)),
			Replacements: []sarifReplacement{replacement},
		})
	}
	return fix
}

// sarifMessage escapes brackets, which SARIF would read as a link, and braces, which it would read as a placeholder.
func sarifMessage(text string) sarifText {
	escaper := strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	return sarifText{Text: escaper.Replace(text)}
}

func newSARIFArtifact(path string) sarifArtifact {
	relativeURL := url.URL{Path: path}
	// With a colon, the path's first element would be read as a scheme.
	return sarifArtifact{URI: strings.ReplaceAll(relativeURL.EscapedPath(), ":", "%3A")}
}

func newSARIFRegion(start, end parse.Position) sarifRegion {
	return sarifRegion{StartLine: start.Line, StartColumn: start.Column, EndLine: end.Line, EndColumn: end.Column}
}
