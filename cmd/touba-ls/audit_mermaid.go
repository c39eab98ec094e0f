package main

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strconv"
	"strings"

	"touba-ls/checker/audit"
	"touba-ls/checker/source"
)

// writeAuditMermaid draws the boundary map of each entry, all in one flowchart.
func writeAuditMermaid(out io.Writer, found *audit.Report) error {
	lines := []string{"flowchart LR"}
	// Loose files, and separate projects, may have entries of one reference.
	seen := map[string]int{}
	for _, p := range found.Programs {
		for _, e := range p.Entries {
			seen[e.Reference]++
			lines = append(lines, mermaidEntry(e, fmt.Sprint(e.Reference, " ", seen[e.Reference]))...)
		}
	}
	lines = append(lines,
		"  classDef source stroke:#1a7fd4,stroke-width:2px", "  classDef boundary stroke:#8a63d2,stroke-width:2px",
		"  classDef model stroke:#b88600,stroke-width:2px", "  classDef approval stroke:#2a9d55,stroke-width:2px",
		"  classDef sensitive stroke:#d6403a,stroke-width:2px")
	_, err := fmt.Fprintln(out, strings.Join(lines, "\n"))
	return err
}

func mermaidEntry(e *audit.Entry, key string) []string {
	// A counter would rename every later node when one is added.
	id := func(node string) string {
		hash := fnv.New64a()
		hash.Write([]byte(key + " " + node))
		return "n" + strconv.FormatUint(hash.Sum64()>>16, 36)
	}
	lines := []string{fmt.Sprintf(`  subgraph %s["%s"]`, id(""), mermaidText(e.Kind+" "+strings.TrimPrefix(e.Reference, e.Kind+":")))}
	names := nodeNames(e)
	for _, n := range e.Nodes {
		label := mermaidText(names[n.ID])
		if n.Roles[0] != audit.Approval {
			label += "<br>" + mermaidText(n.Detail)
		}
		lines = append(lines, fmt.Sprintf("    %s"+mermaidShape(n.Roles[0])+":::%s", id(n.ID), label, n.Roles[0]))
	}
	if len(e.Nodes) == 0 {
		lines = append(lines, fmt.Sprintf(`    %s["no source, boundary, model or sensitive tool"]`, id("none")))
	}
	var links []string
	for _, edge := range e.Edges {
		from, arrow := edge.From, "-->"
		if edge.Approved {
			links, from = append(links, "    "+id(from)+" --> "+id(edge.Approval)), edge.Approval
		}
		if codes := warningCodes(edge); codes != "" {
			arrow = `==>|"` + codes + `"|`
		} else if edge.Chosen {
			arrow = "-.->"
		}
		links = append(links, "    "+id(from)+" "+arrow+" "+id(edge.To))
	}
	slices.Sort(links)
	return append(append(lines, slices.Compact(links)...), "  end")
}

func mermaidShape(role audit.Role) string {
	switch role {
	case audit.Source:
		return `(["%s"])`
	case audit.Boundary:
		return `[/"%s"/]`
	case audit.Model:
		return `{{"%s"}}`
	case audit.Sensitive:
		return `[["%s"]]`
	default:
		return `("%s")`
	}
}

// mermaidText spells as a character code all that Mermaid, Markdown or HTML could act on.
func mermaidText(text string) string {
	var escaped strings.Builder
	for _, r := range source.Printable(text) {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune(" .,/:_", r) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}
