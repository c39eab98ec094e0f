package flow

import (
	"cmp"
	"slices"
	"strings"
)

// Records past these sizes are treated as a whole, which keeps the analysis
// polynomial and makes it end on recursive types.
const (
	mostFields  = 256
	longestPath = 5
)

// value is what the analysis knows of an expression. It is nil if nothing external
// can be in it, and immutable once the pass that made it has ended.
type value struct {
	// strands are in the value as a whole, and so in each of its fields.
	strands []strand
	// fields keeps apart the parts of a record built in source. A list or an
	// optional is known by what it holds.
	fields []field
	// size counts the fields at all depths.
	size int32
	// prompt is set if the value holds the text of an instruction.
	prompt bool
	// memory is where the value lies during its pass, and copied is what outlives that.
	memory *memory
	copied *value
}

type field struct {
	name  string
	value *value
}

// add puts s in a list that the caller owns, merging it with a strand of its class.
func add(list []strand, s strand) []strand {
	for i := range list {
		if list[i].class == s.class {
			list[i].token = both(list[i].token, s.token)
			return list
		}
	}
	return append(list, s)
}

func valueOf(strands []strand) *value {
	if len(strands) == 0 {
		return nil
	}
	return &value{strands: strands}
}

func (v *value) single() bool { return len(v.strands) == 1 && v.fields == nil && !v.prompt }

// all returns the strands of the value and of its fields. The caller must not change them.
func (v *value) all() []strand {
	if v == nil {
		return nil
	}
	if v.fields == nil {
		return v.strands
	}
	list := append(v.memory.strandsFor(len(v.strands)+len(v.fields)), v.strands...)
	for _, f := range v.fields {
		for _, s := range f.value.all() {
			list = add(list, s.after(effect{set: s.set & agentMade}, built))
		}
	}
	return list
}

func (v *value) isPrompt() bool {
	return v != nil && (v.prompt || slices.ContainsFunc(v.fields, func(f field) bool { return f.value.isPrompt() }))
}

// whole forgets which field holds what.
func (v *value) whole() *value {
	if v == nil || v.fields == nil {
		return v
	}
	return v.memory.value(v.all(), nil, v.isPrompt())
}

func (m *memory) record(strands []strand, fields []field, prompt bool) *value {
	fields = slices.DeleteFunc(fields, func(f field) bool { return f.value == nil })
	if len(fields) == 0 {
		if len(strands) == 0 && !prompt {
			return nil
		}
		fields = nil
	}
	v := m.value(strands, fields, prompt)
	for _, f := range fields {
		v.size += 1 + f.value.size
	}
	if v.size > mostFields {
		return v.whole()
	}
	return v
}

// union is a value that is either of two, or holds both.
func union(a, b *value) *value {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	m := cmp.Or(a.memory, b.memory)
	strands := append(m.strandsFor(len(a.strands)+len(b.strands)), a.strands...)
	fields := append(m.fieldsFor(len(a.fields)+len(b.fields)), a.fields...)
	for _, s := range b.strands {
		strands = add(strands, s)
	}
	for _, f := range b.fields {
		if i := slices.IndexFunc(fields, f.sameName); i >= 0 {
			fields[i].value = union(fields[i].value, f.value)
		} else {
			fields = append(fields, f)
		}
	}
	return m.record(strands, fields, a.prompt || b.prompt)
}

// partialUnlessIn marks what one path gives of a parameter, and another does not.
func (v *value) partialUnlessIn(other *value) *value {
	others := other.all()
	return v.transform(func(s strand) strand {
		showsToo := func(o strand) bool {
			_, within := cutPath(s.path, o.path)
			return o.param == s.param && within && o.form <= built && !o.partial
		}
		s.partial = s.partial || s.form <= built && !slices.ContainsFunc(others, showsToo)
		return s
	})
}

func (f field) sameName(other field) bool { return f.name == other.name }

// transform changes each strand, and keeps the fields apart.
func (v *value) transform(change func(strand) strand) *value {
	if v == nil {
		return nil
	}
	if v.single() {
		if changed := change(v.strands[0]); changed != v.strands[0] {
			return v.memory.only(changed)
		}
		return v
	}
	strands := v.memory.strandsFor(len(v.strands))
	for _, s := range v.strands {
		strands = add(strands, change(s))
	}
	fields := append(v.memory.fieldsFor(len(v.fields)), v.fields...)
	for i := range fields {
		fields[i].value = fields[i].value.transform(change)
	}
	return v.memory.record(strands, fields, v.prompt)
}

// through returns what is made from the value by a step with this effect and form.
func (v *value) through(e effect, f form, mark func(*trail) *trail) *value {
	if f != same {
		v = v.whole()
	}
	result := v.transform(func(s strand) strand {
		s = s.after(e, f)
		switch {
		case s.token == nil:
		case f == derived:
			s.token = &token{parent: s.token}
		case f == severed:
			s.token = &token{}
		}
		if mark != nil {
			s.trail = mark(s.trail)
		}
		return s
	})
	if result != nil && result.prompt && f >= derived {
		result.prompt = false
	}
	return result
}

// field returns the value of `.name`.
func (v *value) field(name string) *value {
	if v == nil {
		return nil
	}
	var part *value
	if i := slices.IndexFunc(v.fields, field{name: name}.sameName); i >= 0 {
		part = v.fields[i].value
	}
	whole := v
	if v.fields != nil {
		whole = v.memory.record(v.strands, nil, v.prompt)
	}
	return union(part, whole.transform(func(s strand) strand {
		if s.form == same && strings.Count(s.path, ".") < longestPath {
			s.path += "." + name
		} else {
			s.form = max(s.form, built)
		}
		s.token = s.token.field(name)
		return s
	}))
}

// at follows a strand's path.
func (v *value) at(path string) *value {
	for path != "" {
		end := strings.IndexByte(path[1:], '.') + 1
		if end == 0 {
			end = len(path)
		}
		v, path = v.field(path[1:end]), path[end:]
	}
	return v
}

// equal compares all but the tokens, which mean nothing outside their body.
func (v *value) equal(other *value) bool {
	if v == nil || other == nil {
		return v == other
	}
	return v.prompt == other.prompt &&
		slices.EqualFunc(v.strands, other.strands, func(a, b strand) bool { return a.class == b.class && a.trail.equal(b.trail) }) &&
		slices.EqualFunc(v.fields, other.fields, func(a, b field) bool { return a.name == b.name && a.value.equal(b.value) })
}

// deeper extends a path, unless that would make it too long to keep apart.
func deeper(path, more string) string {
	if strings.Count(path, ".")+strings.Count(more, ".") > longestPath {
		return path
	}
	return path + more
}

// cutPath returns what is left of path below prefix, and false if it is not at or below it.
func cutPath(path, prefix string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, prefix)
	return rest, ok && (rest == "" || rest[0] == '.')
}
