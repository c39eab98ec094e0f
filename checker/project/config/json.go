package config

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/jsonc"

	"touba-ls/checker/source"
)

// maxValues bounds the memory that one file can take.
const maxValues = 500_000

var errTooManyValues = errors.New("too many values")

// kind is a JSON type, as a message names it.
type kind string

const (
	object  kind = "an object"
	array   kind = "an array"
	text    kind = "a string"
	number  kind = "a number"
	boolean kind = "true or false"
	null    kind = "null"
)

// node is a JSON value with its place. A nil node is an absent value.
type node struct {
	kind kind
	// value is the text of a scalar.
	value string
	// span covers a scalar, or the opening bracket of an object or an array.
	span source.Span
	// key names a member. An item has the key of its array.
	key     string
	keySpan source.Span
	inArray bool
	members []*node
}

// get returns the member with this key. A null counts as absent.
func (n *node) get(key string) *node {
	var last *node
	for _, member := range n.children() {
		if member.key == key && !member.inArray {
			last = member
		}
	}
	if last.is(null) {
		return nil
	}
	return last
}

func (n *node) is(k kind) bool { return n != nil && n.kind == k }

func (n *node) children() []*node {
	if n == nil {
		return nil
	}
	return n.members
}

// string returns the value of a string, and "" for anything else.
func (n *node) string() string {
	if !n.is(text) {
		return ""
	}
	return n.value
}

func (n *node) isTrue() bool { return n.is(boolean) && n.value == "true" }

// parse returns as much of the tree as can be read, and the first syntax error.
func parse(input string) (*node, *syntaxError) {
	root, err := decode(input)
	if err == nil {
		return root, nil
	}
	// Blanking comments and trailing commas keeps every offset, and saves the
	// rest of the file: one comment must not unregister all the packages.
	root, _ = decode(string(jsonc.ToJSON([]byte(input))))
	return root, explain(input, err)
}

type decoder struct {
	*jsontext.Decoder
	input  string
	values int
}

func decode(input string) (*node, error) {
	d := decoder{Decoder: jsontext.NewDecoder(strings.NewReader(input), jsontext.AllowDuplicateNames(true)), input: input}
	root := &node{}
	if err := d.read(root); err != nil {
		return root, err
	}
	if end := d.next(" \t\r\n"); end < len(input) {
		return root, &jsontext.SyntacticError{ByteOffset: int64(end)}
	}
	return root, nil
}

// next returns the offset of the first unread byte that is not one of skipped.
func (d *decoder) next(skipped string) int {
	return len(d.input) - len(strings.TrimLeft(d.input[d.InputOffset():], skipped))
}

func (d *decoder) token() (jsontext.Token, source.Span, error) {
	start := d.next(" \t\r\n,:")
	token, err := d.ReadToken()
	return token, source.Span{Start: start, End: int(d.InputOffset())}, err
}

// read fills in n, and leaves in it what it had read before an error.
func (d *decoder) read(n *node) error {
	if d.values++; d.values > maxValues {
		return errTooManyValues
	}
	token, span, err := d.token()
	if err != nil {
		return err
	}
	n.span, n.value = span, token.String()
	switch token.Kind() {
	case '{':
		n.kind = object
		return d.readMembers(n, '}')
	case '[':
		n.kind = array
		return d.readMembers(n, ']')
	case '"':
		n.kind = text
	case '0':
		n.kind = number
	case 'n':
		n.kind = null
	default:
		n.kind = boolean
	}
	return nil
}

func (d *decoder) readMembers(parent *node, closer jsontext.Kind) error {
	for d.PeekKind() != closer {
		member := &node{key: parent.key, keySpan: parent.keySpan, inArray: parent.kind == array}
		if !member.inArray {
			key, span, err := d.token()
			if err != nil {
				return err
			}
			member.key, member.keySpan = key.String(), span
		}
		err := d.read(member)
		if member.kind != "" {
			parent.members = append(parent.members, member)
		}
		if err != nil {
			return err
		}
	}
	_, err := d.ReadToken()
	return err
}
