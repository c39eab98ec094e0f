package flow

import "slices"

// memory holds the values of one pass, and is used again by the next: nearly all of
// them die with their pass. What must outlive it is copied out by kept. A value made
// from another lies in the same memory, and a nil memory stands for the heap.
type memory struct {
	values  []value
	strands []strand
	fields  []field
}

// carve returns an empty list with room for n items.
func carve[T any](free *[]T, n int) []T {
	const leastChunk = 128
	if cap(*free)-len(*free) < n {
		*free = make([]T, 0, max(n, leastChunk))
	}
	start := len(*free)
	*free = (*free)[:start+n]
	return (*free)[start : start : start+n]
}

func (m *memory) reset() {
	clear(m.values)
	clear(m.strands)
	clear(m.fields)
	*m = memory{m.values[:0], m.strands[:0], m.fields[:0]}
}

func (m *memory) strandsFor(n int) []strand {
	if m == nil {
		return make([]strand, 0, n)
	}
	return carve(&m.strands, n)
}

func (m *memory) fieldsFor(n int) []field {
	if m == nil {
		return make([]field, 0, n)
	}
	return carve(&m.fields, n)
}

func (m *memory) value(strands []strand, fields []field, prompt bool) *value {
	if m == nil {
		return &value{strands: strands, fields: fields, prompt: prompt}
	}
	v := &carve(&m.values, 1)[:1][0]
	v.strands, v.fields, v.prompt, v.memory = strands, fields, prompt, m
	return v
}

// only returns a value of one strand.
func (m *memory) only(s strand) *value { return m.value(append(m.strandsFor(1), s), nil, false) }

// kept returns a copy on the heap, without the tokens, which mean nothing outside their pass.
func (v *value) kept() *value {
	if v == nil {
		return nil
	}
	if v.single() {
		// Most values have one strand, which can share their allocation.
		both := &struct {
			value
			strand [1]strand
		}{strand: [1]strand(v.strands)}
		both.strands, both.strand[0].token = both.strand[:], nil
		return &both.value
	}
	fields := slices.Clone(v.fields)
	for i := range fields {
		fields[i].value = fields[i].value.kept()
	}
	return &value{strands: keptStrands(v.strands), fields: fields, size: v.size, prompt: v.prompt}
}

func keptStrands(strands []strand) []strand {
	kept := append([]strand(nil), strands...)
	for i := range kept {
		kept[i].token = nil
	}
	return kept
}
