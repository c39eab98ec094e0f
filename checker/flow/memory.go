package flow

// memory holds the values of one pass, and is used again by the next: nearly all of
// them die with their pass. What must outlive it is copied out by kept. A value made
// from another lies in the same memory, and a nil memory stands for the heap.
type memory struct {
	values  []value
	strands []strand
	fields  []field
}

// A long list, and all that a long pass makes past its first chunk, goes to the heap.
// There it can be shared instead of copied, and is collected as soon as it dies.
const (
	chunkLength   = 256
	longestCarved = 8
)

// carve returns an empty list with room for n items.
func carve[T any](chunk *[]T, n int) []T {
	if *chunk == nil {
		*chunk = make([]T, 0, chunkLength)
	}
	start := len(*chunk)
	if n > longestCarved || start+n > chunkLength {
		return make([]T, 0, n)
	}
	*chunk = (*chunk)[:start+n]
	return (*chunk)[start : start : start+n]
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

// kept returns the value's one copy on the heap, without the tokens, which mean nothing outside their pass.
func (v *value) kept() *value {
	if v == nil {
		return nil
	}
	if v.copied == nil {
		v.copied = v.copyOut()
	}
	return v.copied
}

func (v *value) copyOut() *value {
	if v.single() {
		// Most values have one strand, which can share their allocation.
		pair := &struct {
			value
			strand [1]strand
		}{strand: [1]strand(v.strands)}
		pair.strands, pair.strand[0].token = pair.strand[:], nil
		return &pair.value
	}
	fields := append([]field(nil), v.fields...)
	for i := range fields {
		fields[i].value = fields[i].value.kept()
	}
	return &value{strands: keptStrands(v.strands), fields: fields, size: v.size, prompt: v.prompt}
}

func keptStrands(strands []strand) []strand {
	for i := range strands {
		strands[i].token = nil
	}
	if len(strands) > longestCarved {
		return strands
	}
	return append([]strand(nil), strands...)
}
