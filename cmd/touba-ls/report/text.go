package report

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"touba-ls/checker/diag"
)

// Palette colours text, or leaves it plain.
type Palette bool

// PaletteFor colours only a terminal, and none if NO_COLOR is set or TERM is dumb.
func PaletteFor(w io.Writer) Palette { return Palette(w == os.Stdout && !color.NoColor) }

// bold returns text in bold, and in the given colours.
func (p Palette) bold(text string, colours ...color.Attribute) string {
	if !p {
		return text
	}
	style := color.New(color.Bold).Add(colours...)
	style.EnableColor()
	return style.Sprint(text)
}

// severity returns text in the colour of a severity.
func (p Palette) severity(severity diag.Severity, text string) string {
	switch severity {
	case diag.Error:
		return p.bold(text, color.FgRed)
	case diag.Warning:
		return p.bold(text, color.FgYellow)
	default:
		return p.bold(text, color.FgCyan)
	}
}

// WriteText writes each diagnostic for a person to read, with an empty line after it.
func (r *Report) WriteText(w io.Writer, palette Palette) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for i := range r.findings {
		f := &r.findings[i]
		fmt.Fprintf(out, "%s: %s\n", palette.severity(f.severity, level(f.severity)+"["+string(f.code)+"]"), palette.bold(f.Message))
		r.writeExcerpt(out, palette, f)
		writeRemarks(out, palette, f)
		fmt.Fprintln(out)
	}
	return out.Flush()
}

func (r *Report) writeExcerpt(out *bufio.Writer, palette Palette, f *finding) {
	number := strconv.Itoa(f.Line)
	margin := strings.Repeat(" ", len(number))
	fmt.Fprintf(out, "%s%s %s\n", margin, palette.bold("-->", color.FgBlue), f.Place)
	e, ok := r.excerptAt(f.location)
	if !ok {
		return
	}
	underline := strings.Repeat("^", max(1, uniseg.StringWidth(e.marked)))
	if f.label != "" {
		underline += " " + f.label
	}
	gutter := palette.bold(margin+" |", color.FgBlue)
	fmt.Fprintln(out, gutter)
	fmt.Fprintln(out, palette.bold(number+" |", color.FgBlue), e.before+e.marked+e.after)
	fmt.Fprintln(out, gutter, strings.Repeat(" ", uniseg.StringWidth(e.before))+palette.severity(f.severity, underline))
	if len(f.related)+len(f.steps)+len(f.help) > 0 || f.detail != "" {
		fmt.Fprintln(out, gutter)
	}
}

func writeRemarks(out io.Writer, palette Palette, f *finding) {
	for _, related := range f.related {
		fmt.Fprintf(out, "%s: %s (%s)\n", palette.bold("note", color.FgCyan), related.Message, related.Place)
	}
	if len(f.steps) > 0 {
		fmt.Fprintf(out, "%s: how the content gets here\n", palette.bold("path", color.FgCyan))
	}
	for i, step := range f.steps {
		fmt.Fprintf(out, "%3d. %s (%s)\n", i+1, step.Message, step.Place)
	}
	if f.detail != "" {
		if len(f.related)+len(f.steps) > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out, f.detail)
		if len(f.help) > 0 {
			fmt.Fprintln(out)
		}
	}
	for _, help := range f.help {
		fmt.Fprintf(out, "%s: %s\n", palette.bold("help", color.FgGreen), help)
	}
}
