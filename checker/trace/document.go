package trace

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"touba-ls/checker/source"
)

// maxDocumentSize bounds a JSON trace, which is read whole.
const maxDocumentSize = 128 << 20

var (
	errEmpty       = errors.New("the file is empty")
	errForeign     = errors.New("not a Touba trace: expected a SQLite trace store, a JSON trace, or a run's JSON result with its `trace`")
	errNewProtocol = errors.New("the trace is in another format than `touba-trace-v1`, the one that this touba-ls reads")
)

// document has the fields of all three JSON forms.
type document struct {
	header
	Events jsontext.Value `json:"events"`
	// Trace is set in a run's result, whose other fields hold business data.
	Trace *document `json:"trace"`
	// Page and Done are set in a page.
	Page *header `json:"header"`
	Done *bool   `json:"done"`
}

// loaded is the origin of a JSON trace, which holds one run.
type loaded struct{ only *Run }

func (l loaded) run(Summary) (*Run, error) { return l.only, nil }
func (loaded) Close() error                { return nil }

// Decode reads a JSON trace: a document, a run's result that wraps one, or a page.
func Decode(input io.Reader) (*Trace, error) {
	text, err := readObject(input)
	if err != nil {
		return nil, err
	}
	doc := new(document)
	if err := json.Unmarshal(text, doc, tolerant()); err != nil {
		return nil, explainJSON(text, err)
	}
	doc = cmp.Or(doc.Trace, doc)
	head := cmp.Or(doc.Page, &doc.header)
	if err := head.check(); err != nil {
		return nil, err
	}
	if doc.Events.Kind() != '[' {
		return nil, errors.New("the trace has no list of `events`")
	}

	replay := newReplay(newSummary(string(head.Run.ID), head))
	events := jsontext.NewDecoder(bytes.NewBuffer(doc.Events), tolerant())
	for _, err = events.ReadToken(); err == nil && events.PeekKind() != ']'; {
		var body jsontext.Value
		body, err = events.ReadValue()
		replay.read(body)
	}
	run := replay.finish()
	if doc.Page != nil && (doc.Done == nil || !*doc.Done || !replay.started) {
		run.note("this is one page of a longer trace")
	}
	return &Trace{Runs: []Summary{run.Summary}, origin: loaded{run}}, nil
}

// readObject returns the input as UTF-8. It gives up at once on anything that
// does not start as a JSON object.
func readObject(input io.Reader) ([]byte, error) {
	reader := bufio.NewReader(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	head, err := reader.Peek(reader.Size())
	switch head = bytes.TrimSpace(head); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(head) == 0 && err != nil:
		return nil, errEmpty
	case isSQLite(head):
		return nil, errors.New("a SQLite store cannot be piped; give its path")
	case len(head) > 0 && head[0] != '{':
		return nil, errForeign
	}
	text, err := io.ReadAll(io.LimitReader(reader, maxDocumentSize+1))
	if len(text) > maxDocumentSize {
		return nil, fmt.Errorf("%w: the limit for JSON is %d MiB, and the SQLite store has none", source.ErrTooLarge, maxDocumentSize>>20)
	}
	return text, err
}

func (h *header) check() error {
	switch {
	case h.Protocol == "touba-trace-v1":
		return nil
	case strings.HasPrefix(string(h.Protocol), "touba-trace-"):
		return errNewProtocol
	}
	return errForeign
}

// explainJSON replaces the decoder's error, which quotes the file.
func explainJSON(text []byte, err error) error {
	syntactic, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return errForeign
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is cut short; it may still be being written")
	}
	before := text[:min(int(syntactic.ByteOffset), len(text))]
	return fmt.Errorf("not valid JSON at line %d: a trace is one JSON object, with no comments or trailing commas",
		bytes.Count(before, []byte("\n"))+1)
}
