package main

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"touba-ls/checker/audit"
	"touba-ls/checker/authority"
	"touba-ls/checker/source"
	"touba-ls/cmd/touba-ls/report"
)

// auditText writes one fact on each line, with no position, so that a diff of two
// reports shows only what changed.
type auditText struct{ *bufio.Writer }

func writeAuditText(out io.Writer, dir string, found *audit.Report) error {
	w := auditText{bufio.NewWriter(out)}
	for _, p := range found.Programs {
		w.program(dir, p)
		w.line("")
	}
	w.line("This report follows the sources. It cannot see what handlers do, or any value at run time.")
	return w.Flush()
}

// line leaves a failure to Flush.
func (w auditText) line(text string) { _, _ = w.WriteString(source.Printable(text) + "\n") }

// section writes a title over its sorted lines, or over "none".
func section[T any](w auditText, indent, title string, items []T, format func(T) string) {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = format(item)
	}
	if len(lines) == 0 {
		lines = []string{"none"}
	}
	if indent == "" {
		w.line("")
	}
	w.line(indent + title)
	slices.Sort(lines)
	for _, line := range slices.Compact(lines) {
		w.line(indent + "  " + line)
	}
}

func (w auditText) program(dir string, p *audit.Program) {
	if p.Root == "" {
		w.line("Audit of files outside a project")
	} else {
		w.line("Audit of the project at " + source.ShortPath(dir, p.Root))
	}
	switch {
	case p.Manifest.Anchor == nil:
		w.line("Grants are unknown: there is no manifest.")
	case p.GrantsKnown:
		w.line("Grants are those of the manifest " + report.Locate(p.Root, p.Manifest).Path + ".")
	default:
		w.line("Grants are unknown: the manifest " + report.Locate(p.Root, p.Manifest).Path + " is malformed; see `touba-ls check`.")
	}
	if p.Errors > 0 {
		w.line("The sources have errors, so this report may be incomplete; see `touba-ls check`.")
	}
	if len(p.Entries) == 0 {
		w.line("There is no trigger, strategy or agent.")
	}
	for _, e := range p.Entries {
		w.entry(e)
	}
	section(w, "", "Needs of each tool and agent", holderLines(p.Holders), func(line string) string { return line })
	if p.GrantsKnown {
		section(w, "", "Granted without need", p.Unneeded, func(g audit.Grant) string { return g.To + ": " + rightText(g.Right) })
	}
	section(w, "", "Network tools with an unknown effect (no effect contract)", p.UnknownEffects,
		func(d audit.Declaration) string { return d.Reference })
	section(w, "", "Sensitive tools that take unconstrained text", p.UnconstrainedText,
		func(t audit.TextInput) string { return t.Tool + ": " + t.Input })
	section(w, "", "Allowed warnings", p.Allowed,
		func(a audit.Warning) string { return fmt.Sprintf("%s: %s, because %s", a.In, a.Code, a.Reason) })
}

func holderLines(holders []*audit.Holder) (lines []string) {
	for _, h := range holders {
		if h.Unbound {
			lines = append(lines, h.Reference+": a binding with a handler (missing)")
		} else if len(h.Needs) == 0 {
			lines = append(lines, h.Reference+": nothing")
		}
		for _, need := range h.Needs {
			lines = append(lines, h.Reference+": "+needText(need))
		}
	}
	return lines
}

func rightText(r authority.Right) string {
	if r.Kind == authority.Memory {
		return r.Name // Its reference says the kind.
	}
	return string(r.Kind) + " " + r.Name
}

func needText(n audit.Need) string {
	text := rightText(n.Right)
	if n.Status != audit.Unknown {
		text += " (" + string(n.Status) + ")"
	}
	return text
}

func (w auditText) entry(e *audit.Entry) {
	title := e.Reference
	if e.Event != "" {
		title += ", on " + e.Event
	}
	if e.Enabled != nil {
		title += map[bool]string{true: ", enabled", false: ", not enabled"}[*e.Enabled]
	}
	w.line("")
	w.line(title)
	names := nodeNames(e)
	section(w, "  ", "Reaches", e.Reaches, func(reference string) string { return reference })
	section(w, "  ", "Needs", e.Needs, needText)
	section(w, "  ", "Limits", e.Limits, func(l audit.Limit) string { return fmt.Sprintf("%s %d (%s)", l.Name, l.Value, l.SetBy) })
	parts := slices.DeleteFunc(slices.Clone(e.Nodes), func(n *audit.Node) bool { return n.Roles[0] == audit.Approval })
	section(w, "  ", "Sources, boundaries, models and sensitive tools", parts,
		func(n *audit.Node) string { return names[n.ID] + " (" + n.Detail + ")" })
	sensitive := map[string]bool{}
	for _, n := range parts {
		sensitive[n.ID] = n.Roles[0] == audit.Sensitive
	}
	section(w, "  ", "Flows of external content", e.Edges, func(edge audit.Edge) string {
		text := names[edge.From] + " -> " + names[edge.To] + ", " + edgeManner(edge)
		if edge.Approved {
			text += ", behind " + names[edge.Approval]
		} else if sensitive[edge.To] {
			text += ", with no approval"
		}
		if codes := warningCodes(edge); codes != "" {
			text += " [" + codes + "]"
		}
		return text
	})
	section(w, "  ", "Warnings", e.Warnings, func(d audit.Warning) string { return fmt.Sprintf("%s in %s: %s", d.Code, d.In, d.Message) })
}

// nodeNames gives each node its name, or its ID where two share a name.
func nodeNames(e *audit.Entry) map[string]string {
	counts, names := map[string]int{}, map[string]string{}
	for _, n := range e.Nodes {
		counts[n.Name]++
	}
	for _, n := range e.Nodes {
		if names[n.ID] = n.Name; counts[n.Name] > 1 {
			names[n.ID] = n.ID
		}
	}
	return names
}

func edgeManner(edge audit.Edge) string {
	if edge.Chosen {
		return "at the agent's choice"
	}
	if edge.Instruction {
		return "as " + edge.Input + " (an instruction)"
	}
	return "as " + edge.Input
}

func warningCodes(edge audit.Edge) string {
	var codes []string
	for _, warning := range edge.Warnings {
		codes = append(codes, string(warning.Code))
	}
	slices.Sort(codes)
	return strings.Join(slices.Compact(codes), ", ")
}
