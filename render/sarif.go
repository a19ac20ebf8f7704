package render

import (
	"net/url"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

const (
	toolName = "claude-memories"
	toolURL  = "https://github.com/claude-memories/claude-memories"
)

// The parts of SARIF 2.1.0 that a report needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Language   string        `json:"language"`
		Newlines   []string      `json:"newlineSequences"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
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
	const language = "en-US"
	rules := validate.Rules()
	run := sarifRun{Language: language, Newlines: []string{"\r\n", "\n", "\r"}, ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: toolName, Version: toolVersion, Language: language, InformationURI: toolURL}
	for _, rule := range rules {
		full := sarifText{rule.Summary + " " + rule.Doc}
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{rule.Code, sarifText{rule.Summary}, full, full, sarifLevel{rule.Severity}})
	}
	// In a message, brackets would make a link and braces a placeholder.
	literal := strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	for source, f := range r.listed() {
		result := sarifResult{
			RuleID:       f.Code,
			RuleIndex:    slices.IndexFunc(rules, func(rule validate.Rule) bool { return rule.Code == f.Code }),
			Level:        f.Severity,
			Message:      sarifText{literal.Replace(withHint(f))},
			Locations:    []sarifLocation{{sarifPlace{artifactAt(source.path(f.Path)), regionOf(f.Start, f.End)}}},
			Fingerprints: map[string]string{"claudeMemories/v1": f.Fingerprint},
		}
		if len(f.Fix) > 0 {
			fix := sarifFix{Description: sarifText{literal.Replace(f.Hint)}}
			for _, edit := range f.Fix {
				replacement := sarifReplacement{regionOf(source.Store.Locate(edit)), sarifText{edit.Text}}
				fix.Changes = append(fix.Changes, sarifChange{artifactAt(source.path(edit.Path)), []sarifReplacement{replacement}})
			}
			result.Fixes = []sarifFix{fix}
		}
		run.Results = append(run.Results, result)
	}
	return JSON(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func artifactAt(path string) sarifArtifact {
	// A colon in the first element would make it a scheme.
	return sarifArtifact{strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")}
}

func regionOf(start, end parse.Position) sarifRegion {
	return sarifRegion{start.Line, start.Column, end.Line, end.Column}
}
