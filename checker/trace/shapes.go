package trace

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"touba-ls/checker/project/config"
	"touba-ls/checker/source"
)

// The types of an event's fields. A value of another shape or JSON type is read
// as absent, so that one odd field neither shows nor costs the whole event.
type (
	// Ref names a declaration, as in `tool:shop.billing/Charge`.
	Ref string
	// word is a lower-case word of the runtime's, as in `grant_missing`.
	word string
	// code is an error code, as in `MemoryGrantMissing`.
	code string
	// outcome is a word or a code.
	outcome string
	// handle is the name of a secret, never its value.
	handle string
	// typeRef names a type, as in `list:builtin:Text`.
	typeRef string
	// key only links events to each other or to a file, and is never shown unchecked.
	key string
	// number is a number, as it was written.
	number string
	// instant is a time.
	instant time.Time
)

const (
	maxFieldLength = 1024

	wordPattern = `[a-z][a-z0-9_]{0,63}`
	codePattern = `[A-Z][a-z][A-Za-z0-9]{0,62}`
	namePattern = `\w+(\.\w+)*/[A-Z]\w*`
)

var (
	isRef     = shape(`(type|constant|function|tool|skill|agent|strategy|memory|trigger):` + namePattern)
	isWord    = shape(wordPattern)
	isCode    = shape(codePattern)
	isOutcome = shape(wordPattern + `|` + codePattern)
	isHandle  = shape(`[A-Z][A-Z0-9_]*`)
	isTypeRef = shape(`(list:|optional:)*(builtin:[A-Z][A-Za-z]*|type:` + namePattern + `)`)
	isRunID   = shape(`[\w:.-]{1,120}`)
	// isSourcePath holds for a relative path to a source, which cannot climb. One
	// that no source on disk vouches for is shown only if it isPlain too.
	isPlain      = shape(`[\w./-]{1,200}`)
	isSourcePath = shape(`([\pL\pN_][\pL\pN_ .-]*/)*[\pL\pN_][\pL\pN_ .-]*\.tb`)
)

// shape compiles its pattern on first use, to keep it out of the process's start.
func shape(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
	return func(text string) bool { return compiled().MatchString(text) }
}

func anything(string) bool { return true }

// UnmarshalJSONFrom keeps the value only if it is a reference.
func (r *Ref) UnmarshalJSONFrom(d *jsontext.Decoder) error     { return keep(r, d, '"', isRef) }
func (w *word) UnmarshalJSONFrom(d *jsontext.Decoder) error    { return keep(w, d, '"', isWord) }
func (c *code) UnmarshalJSONFrom(d *jsontext.Decoder) error    { return keep(c, d, '"', isCode) }
func (o *outcome) UnmarshalJSONFrom(d *jsontext.Decoder) error { return keep(o, d, '"', isOutcome) }
func (h *handle) UnmarshalJSONFrom(d *jsontext.Decoder) error  { return keep(h, d, '"', isHandle) }
func (t *typeRef) UnmarshalJSONFrom(d *jsontext.Decoder) error { return keep(t, d, '"', isTypeRef) }
func (k *key) UnmarshalJSONFrom(d *jsontext.Decoder) error     { return keep(k, d, '"', anything) }
func (n *number) UnmarshalJSONFrom(d *jsontext.Decoder) error  { return keep(n, d, '0', anything) }

func (i *instant) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	var text string
	err := keep(&text, d, '"', anything)
	if parsed, invalid := time.Parse(time.RFC3339, text); invalid == nil && parsed.Year() > 0 && parsed.Year() < 9999 {
		*i = instant(parsed.UTC())
	}
	return err
}

// keep reads one value, and stores it if it is of this kind and shape.
func keep[T ~string](field *T, d *jsontext.Decoder, kind jsontext.Kind, fits func(string) bool) error {
	if d.PeekKind() != kind {
		return d.SkipValue()
	}
	token, err := d.ReadToken()
	if err != nil {
		return err
	}
	if text := token.String(); len(text) <= maxFieldLength && fits(text) {
		*field = T(text)
	}
	return nil
}

// index returns the number as a line or a column, or -1.
func (n number) index() int {
	value, err := strconv.ParseFloat(string(n), 64)
	if err != nil || value < 0 || value > source.MaxFileSize {
		return -1
	}
	return int(value)
}

// Kind returns the keyword of the declaration.
func (r Ref) Kind() string {
	kind, _, _ := config.SplitReference(string(r))
	return kind
}

// Module returns the dotted name of the declaration's module.
func (r Ref) Module() string {
	_, module, _ := config.SplitReference(string(r))
	return module
}

// Name returns the declared name.
func (r Ref) Name() string {
	_, _, name := config.SplitReference(string(r))
	return name
}

// shownID returns a run's id as we print it. The caller of a run chooses its id,
// so one that could be prose is replaced by a digest.
func shownID(id string) string {
	if isRunID(id) {
		return id
	}
	return fmt.Sprintf("hidden-%.6x", sha256.Sum256([]byte(id)))
}
