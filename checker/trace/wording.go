package trace

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/diag"
)

// Diagnostic returns a refusal of this run as a remark on today's sources, unless
// they no longer have a place for it.
func (r *Run) Diagnostic(refusal *Fault, find Finder) (diag.Diagnostic, bool) {
	found := refusal.site.locate(find, refusal.declarations()...)
	if found == nil {
		return diag.Diagnostic{}, false
	}
	told := *refusal
	told.Details = refusal.details(find)
	detail := "This is from the trace of run `" + r.ID + "`."
	if found.match == AtDeclaration && refusal.site.known() {
		detail += " The source has changed since, so it is shown on the declaration."
	}
	return diag.Diagnostic{
		Location: found.location(), Code: diag.Code(refusal.Code), Severity: diag.Information,
		Message: "refused in the latest run: " + told.Describe(), Detail: detail,
	}, true
}

// Describe says in one line what the fault was about, and how it ended.
func (f *Fault) Describe() string {
	text := "the run"
	if f.Target != "" {
		text = f.Target.Kind() + " `" + f.Target.Name() + "`"
	}
	if f.Caller != "" {
		text += ", called by `" + f.Caller.Name() + "`"
	}
	if len(f.Details) > 0 {
		text += " (" + strings.Join(f.Details, ", ") + ")"
	}
	if f.Count > 1 {
		text += fmt.Sprintf(", %d times", f.Count)
	}
	switch {
	case !f.Handled:
		return text + "; not handled"
	case f.Fallback == "":
		return text + "; handled by a fallback"
	}
	return text + "; handled by the fallback `" + f.Fallback.Name() + "`"
}

// details adds the model's refused choice, if it is a name from the sources.
func (f *Fault) details(find Finder) []string {
	if f.choice == "" || find(f.choice) == nil {
		return f.Details
	}
	return include(slices.Clone(f.Details), "asked for "+f.choice.Kind()+" `"+f.choice.Name()+"`")
}
