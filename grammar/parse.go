// Package grammar parses text with our tree-sitter grammar into a flat array of
// nodes. It is the only code that knows tree-sitter, and knows nothing of which
// texts Touba accepts: the grammar takes them all.
package grammar

//go:generate tree-sitter generate --abi 14 --js-runtime native

// #cgo noescape touba_parse_flat
// #cgo nocallback touba_parse_flat
// #include "arena.h"
// #include "flatten.h"
import "C"

import (
	_ "embed" // for the C sources below
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// Go's build cache does not watch C files in other folders, but does watch
// embedded ones. The linker drops these.
var (
	//go:embed src/parser.c
	_ string
	//go:embed src/scanner.c
	_ string
)

// Node is a token or a construct. Start and End are byte offsets; a line's node
// includes its newline.
type Node struct {
	Start, End uint32
	// Next is the index of the first node after this one and all that it holds.
	Next uint32
	Kind Kind
}

// Tree is a parsed text. Its zero value is ready for Parse.
type Tree struct {
	// Nodes are in pre-order, from the root, and end with one of kind End.
	Nodes []Node
	// Comments are kept apart, in order. They lack any comment that Junk swallowed.
	Comments []Node
}

// ErrUnreadable means that tree-sitter fell back on error recovery, which takes
// a NUL.
var ErrUnreadable = errors.New("the text cannot be parsed")

// ErrTooComplex means that the parse was given up for the memory that it took.
var ErrTooComplex = errors.New("the text has too many nodes")

var language = sync.OnceValue(func() unsafe.Pointer {
	C.touba_arena_install()
	return C.touba_language()
})

// Parse fills the tree from text, reusing its memory. No C tree outlives the call.
func (t *Tree) Parse(text string) error {
	// Blank lines at the end would cost a token, and add nothing but length to the root.
	for strings.HasSuffix(text, "\n\n") {
		text = text[:len(text)-1]
	}
	// Typical code has a node in five bytes. Denser code is parsed a second time.
	nodes := slices.Grow(t.Nodes[:0], min(len(text)/3+16, 1<<18))
	for {
		result := C.touba_parse_flat(language(),
			(*C.char)(unsafe.Pointer(unsafe.StringData(text))), C.uint32_t(len(text)),
			(*C.uint8_t)(unsafe.SliceData(symbolKinds())), C.uint8_t(Comment),
			(*C.FlatNode)(unsafe.Pointer(unsafe.SliceData(nodes))), C.uint32_t(cap(nodes)))
		count := int(result.count)
		switch {
		case bool(result.exhausted):
			return ErrTooComplex
		case bool(result.failed):
			return ErrUnreadable
		case count > cap(nodes):
			nodes = slices.Grow(nodes, count+1)
			continue
		}
		code := count - int(result.comments)
		t.Comments = append(t.Comments[:0], nodes[code:count]...)
		slices.Reverse(t.Comments)
		t.Nodes = nodes[:code]
		t.Nodes = append(t.Nodes, Node{Start: math.MaxInt32, End: math.MaxInt32, Kind: End})
		return nil
	}
}
