package syntax

import (
	"slices"
	"strings"
	"sync/atomic"

	"touba-ls/checker/parallel"
	"touba-ls/checker/source"
)

// bytesPerBatch is the least text that repays starting a goroutine.
const bytesPerBatch = 4 << 10

// Parse returns the tree of a source. It is safe for concurrent use.
func Parse(src *source.File) *File { return parse(src, false) }

// ParseWithLayout is Parse for a file that is only to be formatted, and spares Layout its second parse.
func ParseWithLayout(src *source.File) *File { return parse(src, true) }

func parse(src *source.File, withLayout bool) *File {
	file := &File{Source: src}
	if refusal, refused := checkEncoding(src.Text); refused {
		file.Errors = []Error{refusal}
		return file
	}
	bounds := append(make([]int, 0, 16), 0)
	for end := 0; end < len(src.Text); bounds = append(bounds, end) {
		if len(bounds) > maxNodes+1 {
			file.refuseAsTooComplex()
			return file
		}
		end += chunkLength(src.Text[end:])
	}
	file.Starts, file.Decls = bounds[:len(bounds)-1], make([]*Decl, len(bounds)-1)
	if withLayout {
		file.layouts = make([]Layout, len(file.Decls))
	}
	// The workers make the declarations, as touching that much new memory here would hold them up.
	lowerAll(len(file.Decls), len(src.Text), file.layouts, func(i int) *Decl {
		file.Decls[i] = &Decl{Text: src.Text[bounds[i]:bounds[i+1]]}
		return file.Decls[i]
	})
	file.tally.add(1, file.Decls)
	file.checkWhole()
	return file
}

// Reparse returns what Parse would, but shares with old, which may be nil, every
// declaration whose text has not changed.
func Reparse(old *File, src *source.File) *File {
	if old == nil || len(old.Decls) == 0 {
		return Parse(src)
	}
	text, oldText := src.Text, old.Source.Text
	prefix, suffix := src.Shared(old.Source)
	growth := len(text) - len(oldText)

	// An edit to a header can join its item to the one above, so start there. Stop
	// where an item starts in the unchanged tail, and one did before.
	first, last := max(old.DeclAt(prefix)-1, 0), len(old.Decls)
	starts := append(make([]int, 0, len(old.Starts)+1), old.Starts[:first]...)
	end := old.Starts[first]
	for end < len(text) {
		if end >= len(text)-suffix {
			if index, found := slices.BinarySearch(old.Starts, end-growth); found {
				last = index
				break
			}
		}
		starts = append(starts, end)
		end += chunkLength(text[end:])
	}
	if len(starts)+len(old.Decls)-last > maxNodes || !readable(text, source.Span{Start: old.Starts[first], End: end}) {
		return Parse(src)
	}

	decls := append(make([]*Decl, 0, len(starts)+len(old.Decls)-last), old.Decls[:first]...)
	decls, fresh := appendChanged(decls, old.Decls[first:last], text[:end], starts[first:])
	for _, start := range old.Starts[last:] {
		starts = append(starts, start+growth)
	}
	file := &File{Source: src, Decls: append(decls, old.Decls[last:]...), Starts: starts, tally: old.tally, recent: old.recent}
	switch {
	case len(file.Decls) == 0:
		return Parse(src)
	case len(fresh) == 1:
		file.recent.lower(fresh[0], old.Decls[old.DeclAt(prefix)])
	default:
		lowerAll(len(fresh), end-old.Starts[first], nil, func(i int) *Decl { return fresh[i] })
	}
	file.tally.add(-1, old.Decls[first:last])
	file.tally.add(1, decls[first:])
	file.checkWhole()
	return file
}

// appendChanged adds the items of text at starts, reusing any replaced one that has the
// same text. The fresh ones have only their Text.
func appendChanged(decls, replaced []*Decl, text string, starts []int) (all, fresh []*Decl) {
	spare := make(map[string]*Decl, len(replaced))
	for _, decl := range replaced {
		spare[decl.Text] = decl
	}
	for i, start := range starts {
		chunk := text[start:]
		if i+1 < len(starts) {
			chunk = text[start:starts[i+1]]
		}
		decl := spare[chunk]
		// Callers key their caches by pointer, so none may stand twice in a file.
		delete(spare, chunk)
		if decl == nil {
			// A substring would keep this whole version of the file alive.
			decl = &Decl{Text: strings.Clone(chunk)}
			fresh = append(fresh, decl)
		}
		decls = append(decls, decl)
	}
	return decls, fresh
}

// lowerAll fills in n declarations of about size bytes, which come with only their Text, and their
// layouts unless those are nil. It fills in no more once they weigh so much that their file will be refused.
func lowerAll(n, size int, layouts []Layout, declAt func(i int) *Decl) {
	batches := min(size/bytesPerBatch+1, n)
	var weight atomic.Int64
	parallel.For(batches, func(i int) {
		l := lowerers.Get().(*lowerer)
		for at := i * n / batches; at < (i+1)*n/batches; at++ {
			var layout *Layout
			if layouts != nil {
				layout = &layouts[at]
			}
			if decl := declAt(at); weight.Load() <= mostWeight {
				l.lower(decl, layout)
				weight.Add(int64(decl.weight))
			}
		}
		lowerers.Put(l)
	})
}
