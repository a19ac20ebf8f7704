package htmlpage

import (
	"bytes"
	"html/template"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// The destinations that withPageLinks writes. They start with a character of Unicode's private use area, which it
// removes from the note, so that a note cannot write such a destination itself.
const (
	pageMark        = "\uE000"
	deadDestination = pageMark + "dead"
	idDestination   = pageMark + "#"
)

// A converter turns the Markdown of a topic into HTML. It is safe for concurrent use.
type converter struct {
	parser   parser.Parser
	renderer renderer.Renderer
}

// newConverter lists goldmark's default parsers, except the two for raw HTML. A tag in a note is then ordinary text.
func newConverter() *converter {
	return &converter{
		parser: parser.NewParser(
			parser.WithBlockParsers(
				util.Prioritized(parser.NewSetextHeadingParser(), 100),
				util.Prioritized(parser.NewThematicBreakParser(), 200),
				util.Prioritized(parser.NewListParser(), 300),
				util.Prioritized(parser.NewListItemParser(), 400),
				util.Prioritized(parser.NewCodeBlockParser(), 500),
				util.Prioritized(parser.NewATXHeadingParser(), 600),
				util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
				util.Prioritized(parser.NewBlockquoteParser(), 800),
				util.Prioritized(parser.NewParagraphParser(), 1000),
			),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(parser.NewLinkParser(), 200),
				util.Prioritized(parser.NewEmphasisParser(), 500),
			),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithParagraphTransformers(util.Prioritized(tableFinder{}, 200)),
		),
		renderer: renderer.NewRenderer(
			renderer.WithNodeRenderers(
				util.Prioritized(html.NewRenderer(), 1000),
				util.Prioritized(pageRenderer{}, 100),
			),
		),
	}
}

// convert returns the body of a file as HTML. idOf maps the paths of the store to the elements that show them.
func (c *converter) convert(file *parse.File, idOf map[string]string) template.HTML {
	if isCostlyToParse(file.Body()) {
		return preformatted(file.Body())
	}
	references := markedReferences(file, idOf)
	source := []byte(withPageLinks(file, references, idOf))
	document := c.parser.Parse(text.NewReader(source))
	if hasPageLinkInCode(document, source) {
		source = []byte(withPageLinks(file, c.outsideCode(file, references), idOf))
		document = c.parser.Parse(text.NewReader(source))
	}
	keepIntendedBreaks(document, source)
	var converted strings.Builder
	err := c.renderer.Render(&converted, source, document)
	if err != nil {
		return preformatted(file.Body())
	}
	return template.HTML(converted.String())
}

// hasPageLinkInCode reports whether withPageLinks changed the text of some code. That is rare, and happens because
// a reference in an indented block or in a code span of several lines counts for the store, but is code to goldmark.
func hasPageLinkInCode(document ast.Node, source []byte) bool {
	return slices.ContainsFunc(codeIn(document), func(code text.Segment) bool {
		return bytes.Contains(code.Value(source), []byte(pageMark))
	})
}

// outsideCode returns the references that do not start inside code. One that is a whole code span starts before it.
func (c *converter) outsideCode(file *parse.File, references []parse.Reference) []parse.Reference {
	code := codeIn(c.parser.Parse(text.NewReader([]byte(file.Text[file.Frontmatter.End:]))))
	return slices.DeleteFunc(references, func(reference parse.Reference) bool {
		start := reference.Span.Start - file.Frontmatter.End
		next := sort.Search(len(code), func(i int) bool { return code[i].Stop > start })
		return next < len(code) && code[next].Start <= start
	})
}

// codeIn returns the text of the code blocks and code spans below a node, in order.
func codeIn(node ast.Node) []text.Segment {
	if node.Kind() == ast.KindCodeBlock || node.Kind() == ast.KindFencedCodeBlock {
		return node.Lines().Sliced(0, node.Lines().Len())
	}
	var code []text.Segment
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words, isText := child.(*ast.Text)
		if isText && node.Kind() == ast.KindCodeSpan {
			code = append(code, words.Segment)
		}
		code = append(code, codeIn(child)...)
	}
	return code
}

// keepIntendedBreaks keeps the line breaks in a paragraph that an author seems to mean. Markdown joins all lines, but
// agents often put one fact on each. A line counts as wrapped only if it is long and no bold label follows it.
func keepIntendedBreaks(node ast.Node, source []byte) {
	const minWrappedLength = 60
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		keepIntendedBreaks(child, source)
		words, isText := child.(*ast.Text)
		if !isText || !words.SoftLineBreak() {
			continue
		}
		end := words.Segment.Stop
		length := end - (bytes.LastIndexByte(source[:end], '\n') + 1)
		startsLabel := bytes.HasPrefix(bytes.TrimLeft(source[end:], " \n>"), []byte("**"))
		words.SetHardLineBreak(length < minWrappedLength || startsLabel)
	}
}

// isCostlyToParse guards against input on which goldmark's time grows with the square of the size: thousands of
// brackets or emphasis marks in one paragraph, or lists and quotes that are nested very deeply.
func isCostlyToParse(body string) bool {
	const maxMarksInParagraph, maxNestingColumns = 4000, 120
	marks := 0
	for line := range strings.Lines(body) {
		startsParagraph := strings.Trim(line, " \t\n") == "" || strings.HasPrefix(line, "- ")
		if startsParagraph {
			marks = 0
		}
		marks += countOf("[]*_", line)
		// Each level of nesting needs a blank or a ">" among the markers that open the line.
		markers := strings.TrimSuffix(line, strings.TrimLeft(line, " \t>-+*.)0123456789"))
		if marks > maxMarksInParagraph || countOf(" \t>", markers) > maxNestingColumns {
			return true
		}
	}
	return false
}

// countOf counts how often any of the characters occurs in text.
func countOf(characters, text string) int {
	count := 0
	for _, character := range characters {
		count += strings.Count(text, string(character))
	}
	return count
}

func preformatted(body string) template.HTML {
	return template.HTML(`<pre class="plain">` + template.HTMLEscapeString(body) + "</pre>")
}

// withPageLinks returns the body of a file, with each reference to a topic rewritten as a Markdown link within the
// page. That covers the forms that goldmark does not know, such as wikilinks and bare file names.
func withPageLinks(file *parse.File, references []parse.Reference, idOf map[string]string) string {
	var rewritten strings.Builder
	copyText := func(text string) { rewritten.WriteString(strings.ReplaceAll(text, pageMark, "\uFFFD")) }
	done := file.Frontmatter.End
	for _, reference := range references {
		if reference.Span.Start < done {
			continue
		}
		destination := idDestination + idOf[reference.Path]
		if reference.Status == parse.Missing {
			destination = deadDestination
		}
		copyText(file.Text[done:reference.Span.Start] + "[" + labelOf(file, reference) + "]")
		rewritten.WriteString("(" + destination + ")")
		done = reference.Span.End
	}
	copyText(file.Text[done:])
	return rewritten.String()
}

// labelOf returns the Markdown that stands for a reference in running text.
func labelOf(file *parse.File, reference parse.Reference) string {
	switch {
	case hasLabelWithin(reference, reference.Span):
		return file.At(reference.Label)
	case reference.Form == parse.Link, reference.Form == parse.Wikilink:
		return markdown.Escape(file.At(reference.Target))
	default:
		return markdown.Escape(file.At(reference.Span))
	}
}

// A pageRenderer writes the nodes for which goldmark's own HTML does not suit the page.
type pageRenderer struct{}

// RegisterFuncs implements [renderer.NodeRenderer].
func (pageRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindLink, renderWith(linkTags))
	registry.Register(ast.KindImage, renderWith(imageTags))
	registry.Register(ast.KindHeading, renderWith(headingTags))
	registry.Register(kindTablePart, renderWith(tablePartTags))
}

// renderWith returns a function that puts a node's children between the two tags that tagsOf gives.
func renderWith[Node ast.Node](tagsOf func(Node) (start, end string)) renderer.NodeRendererFunc {
	return func(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		start, end := tagsOf(node.(Node))
		tag := end
		if entering {
			tag = start
		}
		_, err := out.WriteString(tag)
		return ast.WalkContinue, err
	}
}

// linkTags allows links within the page and links to the web. Any other link keeps only its text.
func linkTags(link *ast.Link) (start, end string) {
	destination := string(link.Destination)
	id, isInPage := strings.CutPrefix(destination, idDestination)
	switch {
	case isInPage:
		return `<a href="#` + template.HTMLEscapeString(id) + `">`, "</a>"
	case destination == deadDestination:
		return `<span class="dead" title="This link leads nowhere">`, "</span>"
	case strings.HasPrefix(destination, "https://"), strings.HasPrefix(destination, "http://"):
		address := string(util.EscapeHTML(util.URLEscape(link.Destination, true)))
		return `<a class="web" rel="noreferrer" href="` + address + `" title="` + address + `">`, "</a>"
	default:
		return "", ""
	}
}

// imageTags shows only an image's description, because the page loads nothing. An embedded note becomes a link.
func imageTags(image *ast.Image) (start, end string) {
	if strings.HasPrefix(string(image.Destination), pageMark) {
		link := ast.NewLink()
		link.Destination = image.Destination
		return linkTags(link)
	}
	return `<span class="image">[image: `, "]</span>"
}

// headingTags puts a note's headings below the title of the topic, which is the h1.
func headingTags(heading *ast.Heading) (start, end string) {
	name := [...]string{"h2", "h2", "h3", "h4", "h5", "h6"}[heading.Level-1]
	return "<" + name + ">", "</" + name + ">"
}
