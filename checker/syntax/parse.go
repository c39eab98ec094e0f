package syntax

import (
	"slices"
	"strings"
	"sync/atomic"

	"touba-ls/checker/parallel"
	"touba-ls/checker/source"
)

// bytesPerBatch is the least text that repays starting a goroutine.
const bytesPerBatch = 8 << 10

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
	for start := 0; start < len(src.Text); {
		if len(file.Decls) > maxNodes {
			file.refuseAsTooComplex()
			return file
		}
		end := start + chunkLength(src.Text[start:])
		file.Starts = append(file.Starts, start)
		file.Decls = append(file.Decls, &Decl{Text: src.Text[start:end]})
		start = end
	}
	if withLayout {
		file.layouts = make([]Layout, len(file.Decls))
	}
	lowerAll(file.Decls, file.layouts)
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
		lowerAll(fresh, nil)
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

// lowerAll fills in declarations that have only their Text, and their layouts unless
// those are nil. It stops once they weigh so much that their file will be refused.
func lowerAll(decls []*Decl, layouts []Layout) {
	size := 0
	for _, decl := range decls {
		size += len(decl.Text)
	}
	batches := min(size/bytesPerBatch+1, len(decls))
	var weight atomic.Int64
	parallel.For(batches, func(i int) {
		l := lowerers.Get().(*lowerer)
		for at := i * len(decls) / batches; at < (i+1)*len(decls)/batches && weight.Load() <= mostWeight; at++ {
			var layout *Layout
			if layouts != nil {
				layout = &layouts[at]
			}
			l.lower(decls[at], layout)
			weight.Add(int64(decls[at].weight))
		}
		lowerers.Put(l)
	})
}
