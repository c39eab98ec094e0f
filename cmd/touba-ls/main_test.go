package main

import "strings"

func runCommand(name, stdin string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(append([]string{name}, args...), strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}
