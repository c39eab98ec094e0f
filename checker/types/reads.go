package types

import "slices"

// reads records what a kept result depends on, outside its own declaration.
type reads struct {
	names      nameReads
	signatures []signatureRead
	verifiedAt int
	// volatile is set where the result drew on more than was recorded, as an
	// error's suggestions do. It is then good for one epoch only.
	volatile bool
	// allNames is set where any change in the meaning of names undoes the result.
	allNames bool
}

type nameReads []nameRead

type nameRead struct {
	name  string
	found *Symbol
}

type signatureRead struct {
	symbol *Symbol
	seen   *Signature
}

// recentReads bounds the search for a repeat. Missing one only costs memory.
const recentReads = 16

// lookup returns what a name means, and the reads with that one among them.
func (r nameReads) lookup(m *Module, name string) (nameReads, *Symbol) {
	for _, read := range r[max(0, len(r)-recentReads):] {
		if read.name == name {
			return r, read.found
		}
	}
	found := m.lookup(name)
	return append(r, nameRead{name, found}), found
}

// hold reports whether each name still means in m what it meant in an earlier epoch.
func (r nameReads) hold(m *Module, since int) bool {
	return m.Program.namesChangedAt <= since || !slices.ContainsFunc(r, func(read nameRead) bool { return m.lookup(read.name) != read.found })
}

func (r *reads) signature(s *Symbol) *Signature {
	for _, read := range r.signatures[max(0, len(r.signatures)-recentReads):] {
		if read.symbol == s {
			return read.seen
		}
	}
	seen := s.Signature()
	r.signatures = append(r.signatures, signatureRead{s, seen})
	return seen
}

// current reports whether all that was read, from module m, still reads the same.
func (r *reads) current(m *Module) bool {
	return r.verifiedAt == m.Program.epoch || r.verify(m)
}

func (r *reads) verify(m *Module) bool {
	if r.volatile || r.allNames && m.Program.namesChangedAt > r.verifiedAt || !r.names.hold(m, r.verifiedAt) {
		return false
	}
	for _, read := range r.signatures {
		if read.symbol.Removed() || read.symbol.Signature() != read.seen {
			return false
		}
	}
	r.verifiedAt = m.Program.epoch
	return true
}
