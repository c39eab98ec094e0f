package report

import (
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"touba-ls/checker/diag"
)

type jsonDiagnostic struct {
	Place
	Severity string    `json:"severity"`
	Code     diag.Code `json:"code"`
	Message  string    `json:"message"`
	Detail   string    `json:"detail"`
	Help     []string  `json:"help"`
	Related  []note    `json:"related"`
}

// WriteJSON writes one object, with the diagnostics under "diagnostics".
func (r *Report) WriteJSON(w io.Writer) error {
	list := make([]jsonDiagnostic, len(r.findings))
	for i, f := range r.findings {
		list[i] = jsonDiagnostic{f.Place, f.severity.String(), f.code, f.Message, f.detail, f.help, f.notes()}
	}
	return Encode(w, map[string]any{"diagnostics": list})
}

// notes returns every other place that a finding speaks of.
func (f *finding) notes() []note { return slices.Concat(f.related, f.steps) }

// Encode writes a value as indented JSON, the same bytes each time.
func Encode(w io.Writer, value any, options ...json.Options) error {
	// The name of a file need not be UTF-8.
	encoder := jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return json.MarshalEncode(encoder, value, append(options, json.Deterministic(true))...)
}
