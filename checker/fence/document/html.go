package document

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// page sorts the text of HTML into what is shown and what is hidden. It works
// from tokens, because the library's tree keeps no positions.
type page struct {
	*reader
	in            *Text
	sheet         styleSheet
	shown, hidden *Text
	open          []element
	// openCount spares a stray end tag a search of all the open elements.
	openCount map[string]int
}

type element struct {
	name string
	look look
}

func (r *reader) newPage(in *Text) *page {
	return &page{
		reader: r, in: in, sheet: readStyleSheets(in.String()), shown: in.inner(),
		open: []element{{look: defaultLook()}}, openCount: map[string]int{},
	}
}

func (r *reader) readHTML(in *Text) {
	p := r.newPage(in)
	p.readMarkup(0, len(in.String()))
	p.finish()
}

func (p *page) finish() {
	p.endHidden()
	p.visit(p.shown)
}

// current returns the text that content goes to at this point of the page.
func (p *page) current() *Text {
	if !p.open[len(p.open)-1].look.isHidden() {
		p.endHidden()
		return p.shown
	}
	if p.hidden == nil {
		p.hidden = p.newHidden()
	}
	return p.hidden
}

func (p *page) newHidden() *Text { return &Text{Hidden: true, outer: p.in} }

func (p *page) endHidden() {
	if p.hidden != nil {
		p.visit(p.hidden)
		p.hidden = nil
	}
}

// readAside reads a comment or an attribute's value.
func (p *page) readAside(raw string, origin int) {
	aside := p.newHidden()
	aside.appendUnescaped(raw, origin)
	p.visit(aside)
}

// appendUnescaped decodes character references line by line, so that each line keeps its place.
func (t *Text) appendUnescaped(raw string, origin int) {
	for line := range strings.Lines(raw) {
		if strings.TrimSpace(line) == "" {
			t.Append(" ", origin)
		} else {
			t.Append(html.UnescapeString(line), origin)
		}
		origin += len(line)
	}
}

func (p *page) readMarkup(start, end int) {
	content := p.in.String()
	tokens := html.NewTokenizer(strings.NewReader(content[start:end]))
	for at := start; ; {
		kind := tokens.Next()
		raw := content[at : at+len(tokens.Raw())]
		switch kind {
		case html.ErrorToken:
			// What is left is a tag that never ends.
			p.readAside(content[at:end], at)
			return
		case html.TextToken:
			p.current().appendUnescaped(raw, at)
		case html.CommentToken, html.DoctypeToken:
			inside := strings.TrimLeft(raw, "<!-")
			p.readAside(strings.TrimSuffix(inside, "-->"), at+len(raw)-len(inside))
		case html.StartTagToken, html.SelfClosingTagToken:
			p.startElement(tokens.Token(), raw, at)
		case html.EndTagToken:
			p.endElement(tokens.Token())
		}
		at += len(raw)
	}
}

func (p *page) startElement(tag html.Token, raw string, origin int) {
	p.readAttributes(tag, raw, origin)
	if top := p.open[len(p.open)-1].name; endsImplicitly(top, tag.DataAtom) {
		p.close(top)
	}
	switch {
	case tag.DataAtom == atom.Br:
		p.current().Append("\n", origin)
	case tag.DataAtom == 0 && len(tag.Attr) == 0 || tag.DataAtom == atom.System:
		// A made-up tag, such as <system>, is part of what the text says.
		p.current().Append(raw, origin)
	case isBlock(tag.DataAtom):
		p.current().endPassage()
	}
	if !isVoid(tag.DataAtom) && (tag.Type == html.StartTagToken || tag.DataAtom != 0) {
		p.open = append(p.open, element{tag.Data, p.sheet.lookOf(tag, p.open[len(p.open)-1].look)})
		p.openCount[tag.Data]++
	}
}

func (p *page) readAttributes(tag html.Token, raw string, origin int) {
	const shortestPhrase = 12
	// The values come in order, each after an equals sign.
	done := 0
	for _, attribute := range tag.Attr {
		if attribute.Val == "" {
			continue
		}
		done += strings.IndexByte(raw[done:], '=') + 1
		at := done
		if near := raw[done:min(len(raw), done+len(attribute.Val)+shortestPhrase)]; strings.Contains(near, attribute.Val) {
			at += strings.Index(near, attribute.Val)
			done = at + len(attribute.Val)
		}
		if len(attribute.Val) >= shortestPhrase && attribute.Key != "class" {
			aside := p.newHidden()
			aside.Append(attribute.Val, origin+at)
			p.visit(aside)
		}
	}
}

func (p *page) endElement(tag html.Token) {
	if isBlock(tag.DataAtom) {
		p.current().endPassage()
	}
	if p.openCount[tag.Data] > 0 {
		p.close(tag.Data)
	}
}

// close ends the innermost element of this name, and all that is open inside it.
func (p *page) close(name string) {
	for {
		top := p.open[len(p.open)-1].name
		p.open = p.open[:len(p.open)-1]
		if p.openCount[top]--; top == name {
			return
		}
	}
}

func endsImplicitly(open string, next atom.Atom) bool {
	switch open {
	case "p":
		return isBlock(next)
	case "li", "td", "th", "tr", "dt", "dd", "option":
		return open == next.String()
	}
	return false
}

func isVoid(name atom.Atom) bool {
	switch name {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input,
		atom.Link, atom.Meta, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}

func isBlock(name atom.Atom) bool {
	switch name {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Button, atom.Caption,
		atom.Dd, atom.Details, atom.Div, atom.Dl, atom.Dt, atom.Figcaption, atom.Footer, atom.Form,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hr, atom.Li, atom.Main,
		atom.Nav, atom.Ol, atom.Option, atom.P, atom.Pre, atom.Script, atom.Section, atom.Style, atom.Summary, atom.Table,
		atom.Td, atom.Th, atom.Title, atom.Tr, atom.Ul:
		return true
	}
	return false
}
