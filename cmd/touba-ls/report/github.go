package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// WriteGitHub writes one workflow command for each diagnostic, which GitHub
// Actions shows as an annotation.
func (r *Report) WriteGitHub(w io.Writer) error {
	// A file's name or text must not end a property, or start a command of its own.
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	data := strings.NewReplacer("%", "%25", "\n", "%0A")

	out := bufio.NewWriterSize(w, 64<<10)
	for i := range r.findings {
		f := &r.findings[i]
		command := f.severity.String()
		if f.severity == diag.Information {
			command = "notice"
		}
		fmt.Fprintf(out, "::%s file=%s,line=%d", command, source.Printable(property.Replace(f.Path)), f.Line)
		// GitHub takes columns only within one line.
		if f.EndLine == f.Line {
			fmt.Fprintf(out, ",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		fmt.Fprintf(out, ",endLine=%d,title=%s::%s\n", f.EndLine, f.code, data.Replace(annotation(f)))
	}
	return out.Flush()
}

func annotation(f *finding) string {
	var remarks strings.Builder
	fmt.Fprintln(&remarks, f.Message)
	writeRemarks(&remarks, false, f)
	return strings.TrimSuffix(remarks.String(), "\n")
}
