// Package config reads Touba's JSON files: the project, package, lock, manifest,
// fragment and run plan. It opens no file, and knows nothing of Touba sources.
//
// A malformed file gives one diagnostic, and all that could still be read. No
// message repeats a value, since any of them could be a secret.
package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// The names of Touba's files.
const (
	ProjectFile  = "touba.project.json"
	PackageFile  = "touba.package.json"
	LockFile     = "touba.packages.lock.json"
	ManifestFile = "touba.manifest.json"
	RunPlanFile  = "touba.run-plan.json"
)

// Path is a path or a name as the file has it.
type Path struct {
	Value string
	Span  source.Span
}

// reader checks the shape of one file, and keeps only its first problem.
type reader struct {
	file     *source.File
	severity diag.Severity
	// invalid and unknown are the codes for a bad value and for an unknown key.
	invalid, unknown diag.Code
	// first is shared by the copies that under makes.
	first **diag.Diagnostic
}

// open parses a file whose top level must be an object.
func open(file *source.File, severity diag.Severity, invalid, unknown diag.Code) (reader, *node) {
	r := reader{file, severity, invalid, unknown, new(*diag.Diagnostic)}
	root, err := parse(file.Text)
	if err != nil {
		r.fail(err.span, "`"+filepath.Base(file.Path)+"` is not valid JSON: "+err.cause)
	}
	if !root.is(object) {
		r.fail(root.span, "`"+filepath.Base(file.Path)+"` must hold a JSON object")
		root = &node{kind: object}
	}
	return r, root
}

func (r reader) problem() *diag.Diagnostic { return *r.first }

// under returns a reader that reports bad values with another code.
func (r reader) under(code diag.Code) reader {
	r.invalid = code
	return r
}

func (r reader) fail(span source.Span, message string, help ...string) {
	if r.problem() == nil {
		*r.first = &diag.Diagnostic{
			Location: diag.Location{Anchor: r.file, Span: span},
			Code:     r.invalid, Severity: r.severity, Message: message, Help: help,
		}
	}
}

// want reports that a value is not what it must be.
func (r reader) want(n *node, what string) {
	subject := quoteKey(n.key)
	if n.inArray {
		subject = "each item of " + subject
	}
	r.fail(n.span, subject+" must be "+what)
}

// quoteKey repeats a key only if it reads like one, and not like a credential.
func quoteKey(key string) string {
	if _, isReference := parseReference(key); isReference || len(key) <= 32 && madeOf(strings.ToLower(key), lower+"_-.$") {
		return "`" + key + "`"
	}
	return "this key"
}

// as returns n if it is of this kind. An absent value is no mistake.
func (r reader) as(n *node, k kind) *node {
	if n != nil && n.kind != k {
		r.want(n, string(k))
		return nil
	}
	return n
}

// each returns the members of an object or an array that are of the wanted kind.
func (r reader) each(n *node, container, wanted kind) []*node {
	var members []*node
	for _, member := range r.as(n, container).children() {
		if r.as(member, wanted) != nil {
			members = append(members, member)
		}
	}
	return members
}

// required returns a member that must be there, if its parent is.
func (r reader) required(parent *node, key string, k kind) *node {
	member := parent.get(key)
	if parent != nil && member == nil {
		r.fail(parent.span, "the key `"+key+"` is missing")
	}
	return r.as(member, k)
}

// oneOf checks a required member that has a few fixed values.
func (r reader) oneOf(parent *node, key string, allowed ...string) {
	choices := `"` + strings.Join(allowed, `" or "`) + `"`
	switch member := parent.get(key); {
	case parent == nil:
	case member == nil:
		r.fail(parent.span, fmt.Sprintf("the key `%s` is missing; it must be %s", key, choices))
	case !slices.Contains(allowed, member.string()):
		r.want(member, choices)
	}
}

// closed returns n if it is an object, and checks that it has only these keys.
func (r reader) closed(n *node, keys ...string) *node {
	n = r.as(n, object)
	for _, member := range n.children() {
		if r.problem() != nil || slices.Contains(keys, member.key) {
			continue
		}
		message := quoteKey(member.key) + " is not a key that Touba knows here"
		message += diag.DidYouMean(diag.Nearest(member.key, slices.Values(keys)))
		r.under(r.unknown).fail(member.keySpan, message, "the keys are `"+strings.Join(keys, "`, `")+"`")
	}
	return n
}

// paths returns the strings of an array.
func (r reader) paths(n *node) []Path {
	var paths []Path
	for _, item := range r.each(n, array, text) {
		paths = append(paths, item.path())
	}
	return paths
}

func (r reader) strings(n *node) []string {
	var values []string
	for _, item := range r.each(n, array, text) {
		values = append(values, item.value)
	}
	return values
}

func (n *node) path() Path {
	if n == nil {
		return Path{}
	}
	return Path{n.value, n.span}
}
