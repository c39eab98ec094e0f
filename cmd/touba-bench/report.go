package main

import (
	"fmt"
	"slices"
	"strings"
)

// none fills a cell that has no figure.
const none = "-"

func (b *bench) table(title string, columns ...string) {
	fmt.Fprintf(b.out, "\n### %s\n\n", title)
	b.row(columns...)
	b.row(slices.Repeat([]string{"---"}, len(columns))...)
}

func (b *bench) row(cells ...string) {
	fmt.Fprintf(b.out, "| %s |\n", strings.Join(cells, " | "))
}

// figure shows about three digits.
func figure(value float64) string {
	switch {
	case value >= 100:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	default:
		return fmt.Sprintf("%.2f", value)
	}
}

func (r result) String() string {
	if slices.Min(r.samples) == slices.Max(r.samples) {
		return figure(r.samples[0])
	}
	return fmt.Sprintf("%s (%s)", figure(r.median()), figure(r.p95()))
}

// cell shows a result, or its failure.
func (b *bench) cell(r result) string {
	if r.err != nil {
		return b.failure(r.err)
	}
	return r.String()
}

// failure makes the run fail, and words an error, which may quote a server, for a cell.
func (b *bench) failure(err error) string {
	b.failed = true
	quoted := fmt.Sprintf("%.300q", strings.Join(strings.Fields(err.Error()), " "))
	return "FAILED: `" + strings.NewReplacer("|", `\|`, "`", "'", `\"`, `"`).Replace(quoted[1:len(quoted)-1]) + "`"
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "missed"
}
