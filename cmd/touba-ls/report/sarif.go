package report

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"codeberg.org/chavacava/garif"
	"github.com/go-json-experiment/json"

	"touba-ls/checker/diag"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// WriteSARIF writes a SARIF 2.1.0 log from this version of touba-ls.
func (r *Report) WriteSARIF(w io.Writer, version string) error {
	// Braces would be placeholders, and `[text](target)` a link.
	s := sarif{strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)}
	driver := &garif.ToolComponent{Name: "touba-ls", Version: version}
	described := map[diag.Code]bool{}
	results := []*garif.Result{}
	for i := range r.findings {
		f := &r.findings[i]
		if !described[f.code] {
			described[f.code] = true
			driver.Rules = append(driver.Rules, s.rule(f.code))
		}
		results = append(results, s.result(f))
	}

	// The library leaves out empty results, which in SARIF means that the tool did not run.
	type run struct {
		garif.Run
		Results []*garif.Result `json:"results"`
	}
	type log struct {
		garif.LogFile
		Runs []run `json:"runs"`
	}
	return Encode(w, log{
		garif.LogFile{Schema: sarifSchema, Version: garif.Version210},
		[]run{{garif.Run{Tool: garif.NewTool(driver), ColumnKind: "unicodeCodePoints"}, results}},
	}, json.OmitZeroStructFields(true))
}

type sarif struct{ escape *strings.Replacer }

func (s sarif) message(text string) *garif.Message {
	return garif.NewMessageFromText(s.escape.Replace(text))
}

func (s sarif) rule(code diag.Code) *garif.ReportingDescriptor {
	rule := garif.NewRule(string(code))
	if explanation, ok := diag.Explain(code); ok {
		rule.ShortDescription = &garif.MultiformatMessageString{Text: s.escape.Replace(explanation.Summary)}
		rule.FullDescription = rule.ShortDescription
		rule.Help = &garif.MultiformatMessageString{Text: s.escape.Replace(explanation.Reason)}
		rule.DefaultConfiguration = &garif.ReportingConfiguration{Level: level(explanation.Severity)}
	}
	return rule
}

func (s sarif) result(f *finding) *garif.Result {
	result := &garif.Result{
		RuleId:    string(f.code),
		Level:     garif.ResultLevel(level(f.severity)),
		Message:   s.message(f.Message),
		Locations: []*garif.Location{sarifLocation(f.Place)},
	}
	for i, related := range f.notes() {
		location := s.note(related)
		location.Id = i + 1 // SARIF refuses two related locations that are equal.
		result.RelatedLocations = append(result.RelatedLocations, location)
	}
	if len(f.steps) == 0 {
		return result
	}
	steps := f.steps
	if steps[len(steps)-1].Place != f.Place {
		steps = append(slices.Clip(steps), f.note)
	}
	flow := &garif.ThreadFlow{}
	for _, step := range steps {
		flow.Locations = append(flow.Locations, &garif.ThreadFlowLocation{Location: s.note(step)})
	}
	result.CodeFlows = []*garif.CodeFlow{garif.NewCodeFlow(flow)}
	return result
}

func (s sarif) note(n note) *garif.Location {
	location := sarifLocation(n.Place)
	location.Message = s.message(n.Message)
	return location
}

func sarifLocation(p Place) *garif.Location {
	address := url.URL{Path: p.Path}
	if filepath.IsAbs(p.Path) {
		address = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(p.Path, "/")}
	}
	return &garif.Location{PhysicalLocation: &garif.PhysicalLocation{
		ArtifactLocation: &garif.ArtifactLocation{Uri: address.String()},
		Region:           &garif.Region{StartLine: p.Line, StartColumn: p.Column, EndLine: p.EndLine, EndColumn: p.EndColumn},
	}}
}
