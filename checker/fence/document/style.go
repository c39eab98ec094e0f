package document

import (
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/mazznoer/csscolorparser"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// look is what decides whether an element's text can be seen.
type look struct {
	// gone holds for all that is inside the element. The rest can be set anew there.
	gone, invisible, tiny bool
	ink, paper            csscolorparser.Color
}

func defaultLook() look {
	return look{ink: csscolorparser.Color{A: 1}, paper: csscolorparser.Color{R: 1, G: 1, B: 1, A: 1}}
}

// faint is the opacity, or the difference of colour, below which text is not noticed.
const faint = 0.08

func (l look) isHidden() bool {
	contrast := max(math.Abs(l.ink.R-l.paper.R), math.Abs(l.ink.G-l.paper.G), math.Abs(l.ink.B-l.paper.B))
	return l.gone || l.invisible || l.tiny || contrast*l.ink.A < faint
}

// style maps the properties that can hide text to their values.
type style map[string]string

func (s style) declare(property []byte, values []css.Token) {
	name := strings.TrimSuffix(string(property), "-color")
	switch name {
	case "display", "visibility", "opacity", "font", "font-size", "color", "background", "overflow", "clip", "clip-path",
		"width", "height", "max-width", "max-height", "left", "top", "right", "margin-left", "text-indent", "transform":
		var value strings.Builder
		for _, token := range values {
			value.Write(token.Data)
		}
		plain, _, _ := strings.Cut(strings.ToLower(value.String()), "!")
		// No value that hides is long, and each is read again for every element.
		s[name] = strings.TrimSpace(plain[:min(len(plain), 64)])
	}
}

// pixels reads the length that a value starts with, roughly. It is NaN if there is none.
func pixels(value string) float64 {
	unit := strings.TrimLeft(value, "+-.0123456789")
	number, err := strconv.ParseFloat(value[:len(value)-len(unit)], 64)
	switch {
	case err != nil:
		return math.NaN()
	case strings.HasPrefix(unit, "em") || strings.HasPrefix(unit, "rem") || strings.HasPrefix(unit, "v"):
		return number * 16
	}
	return number
}

func (s style) over(l look) look {
	const speck, offScreen = 2, -500
	length := func(property string) float64 { return pixels(s[property]) }
	l.gone = l.gone || s["display"] == "none" || length("opacity") < faint || s["transform"] == "scale(0)" ||
		strings.HasPrefix(s["clip"], "rect(0") || strings.HasPrefix(s["clip"], "rect(1px") || strings.HasPrefix(s["clip-path"], "inset(")
	for _, side := range []string{"width", "height", "max-width", "max-height"} {
		l.gone = l.gone || length(side) < speck && s["overflow"] == "hidden"
	}
	for _, shift := range []string{"left", "top", "right", "margin-left", "text-indent"} {
		l.gone = l.gone || length(shift) < offScreen
	}
	if visibility, ok := s["visibility"]; ok {
		l.invisible = visibility == "hidden" || visibility == "collapse"
	}
	for _, font := range []string{"font", "font-size"} {
		if _, ok := s[font]; ok {
			l.tiny = length(font) <= speck
		}
	}
	if ink, err := csscolorparser.Parse(s["color"]); err == nil {
		l.ink = ink
	}
	if paper, err := csscolorparser.Parse(s["background"]); err == nil && paper.A > faint {
		l.paper = paper
	}
	return l
}

// styleSheet maps a simple selector, such as `p`, `.note`, `p.note` or `#top`, to its style.
type styleSheet map[string]style

func readStyleSheets(content string) styleSheet {
	sheet := styleSheet{}
	tokens := html.NewTokenizer(strings.NewReader(content))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if name, _ := tokens.TagName(); kind == html.StartTagToken && string(name) == "style" && tokens.Next() == html.TextToken {
			sheet.read(string(tokens.Raw()))
		}
	}
	return sheet
}

// eachRule yields the parts of CSS, and reads past its errors as a browser does.
func eachRule(text string, inline bool, each func(kind css.GrammarType, name []byte, values []css.Token)) {
	parser := css.NewParser(parse.NewInputString(text), inline)
	for {
		kind, _, name := parser.Next()
		if kind == css.ErrorGrammar && !parser.HasParseError() {
			return
		}
		each(kind, name, parser.Values())
	}
}

func (sheet styleSheet) read(text string) {
	var selectors []string
	declared := style{}
	eachRule(text, false, func(kind css.GrammarType, name []byte, values []css.Token) {
		switch kind {
		case css.QualifiedRuleGrammar, css.BeginRulesetGrammar:
			var list strings.Builder
			for _, token := range values {
				list.Write(token.Data)
			}
			selectors = append(selectors, strings.Split(list.String(), ",")...)
		case css.DeclarationGrammar:
			declared.declare(name, values)
		case css.EndRulesetGrammar:
			for _, selector := range selectors {
				key := simplified(selector)
				if sheet[key] == nil {
					sheet[key] = style{}
				}
				maps.Copy(sheet[key], declared)
			}
			selectors, declared = nil, style{}
		}
	})
}

// simplified drops the ancestors from a selector that ends in a class or an id,
// which errs towards taking text for hidden.
func simplified(selector string) string {
	selector = strings.TrimSpace(selector)
	if last := selector[strings.LastIndexAny(selector, " >+~")+1:]; strings.ContainsAny(last, ".#") {
		return last
	}
	return selector
}

func (sheet styleSheet) lookOf(tag html.Token, outer look) look {
	attribute := func(name string) (value string, present bool) {
		for _, each := range tag.Attr {
			if each.Key == name {
				return each.Val, true
			}
		}
		return "", false
	}
	own := style{}
	for name, property := range map[string]string{"color": "color", "bgcolor": "background"} {
		if value, ok := attribute(name); ok {
			own[property] = value
		}
	}
	maps.Copy(own, sheet[tag.Data])
	for _, selector := range [][2]string{{"class", "."}, {"id", "#"}} {
		names, _ := attribute(selector[0])
		for name := range strings.FieldsSeq(names) {
			maps.Copy(own, sheet[selector[1]+name])
			maps.Copy(own, sheet[tag.DataAtom.String()+selector[1]+name])
		}
	}
	if inline, ok := attribute("style"); ok {
		eachRule(inline, true, func(kind css.GrammarType, name []byte, values []css.Token) {
			if kind == css.DeclarationGrammar {
				own.declare(name, values)
			}
		})
	}
	_, hidden := attribute("hidden")
	unspoken, _ := attribute("aria-hidden")
	switch tag.DataAtom {
	case atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Title, atom.Desc, atom.Iframe:
		hidden = true
	}
	outer.gone = outer.gone || hidden || unspoken == "true"
	if len(own) == 0 {
		return outer
	}
	return own.over(outer)
}
