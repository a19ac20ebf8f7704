// Package htmlpage renders memory stores as one self-contained HTML page.
//
// Start with [Render]. All of the page's content is made here, from the templates in page.html. The script in page.js
// only shows one part at a time, and searches and sorts. Three layers keep a note's text from acting as markup:
// html/template escapes it, the Markdown parser knows no raw HTML, and the Content-Security-Policy allows nothing but
// the page's own style and script.
package htmlpage

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/overview"
	"github.com/claude-memories/claude-memories/internal/terminal"
)

var (
	//go:embed page.html
	templates string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// A pageView is the input of the template "page".
type pageView struct {
	Policy string
	Style  template.CSS
	Script template.JS
	Totals overview.Totals
	Stores []storeView
}

// HasHome reports whether the page opens with a list of stores, and not with its only store.
func (p pageView) HasHome() bool {
	return len(p.Stores) != 1
}

// HasUsage reports whether transcripts were read.
func (p pageView) HasUsage() bool {
	return len(p.Stores) > 0 && p.Stores[0].Usage != nil
}

// Render returns the page. The same stores always give the same bytes.
func Render(stores []overview.Store) (string, error) {
	parsed, err := template.New("page").Funcs(template.FuncMap{
		"number": english.Number,
		"count":  english.Count,
		"date":   overview.Date,
	}).Parse(templates)
	if err != nil {
		return "", fmt.Errorf("the page's template is invalid: %w", err)
	}

	view := pageView{
		Policy: "default-src 'none'; base-uri 'none'; form-action 'none'; " +
			"style-src " + hashSource(style) + "; script-src " + hashSource(script),
		Style:  template.CSS(style),
		Script: template.JS(script),
		Totals: overview.Total(stores),
	}
	converter := newConverter()
	for i, store := range stores {
		view.Stores = append(view.Stores, newStoreView(fmt.Sprint("s", i+1), store, converter))
	}

	var page strings.Builder
	err = parsed.Execute(&page, view)
	if err != nil {
		return "", fmt.Errorf("the page cannot be rendered: %w", err)
	}
	// The page goes to standard output, which may be a terminal.
	return terminal.Lines(page.String()), nil
}

// hashSource returns the source of a Content-Security-Policy that allows exactly this inline text. A browser turns
// CRLF into LF before it hashes the text, and a checkout on Windows may have embedded CRLF.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
