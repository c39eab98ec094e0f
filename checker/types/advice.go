package types

import "sync"

// Searching for what the author meant costs a comparison with every name in sight.
// These bounds keep a file that is all errors from taking quadratic time.
const (
	// mostSearched is the most declarations among which a near name is looked for.
	mostSearched = 3000
	// mostAdvised is the number of errors in a declaration after which none is.
	mostAdvised = 100
)

// advice is what a search found for an unknown name.
type advice struct {
	nearest    string
	importable *Symbol
}

// adviceCache spares repeating a search: while a name is being retyped, each of its
// uses is unknown. It is good for one epoch, and safe for concurrent use.
type adviceCache struct{ found sync.Map }

type adviceKey struct {
	in           *Module
	name, needed string
}

func (a *adviceCache) on(in *Module, name, needed string, search func() advice) advice {
	key := adviceKey{in, name, needed}
	found, ok := a.found.Load(key)
	if !ok {
		found, _ = a.found.LoadOrStore(key, search())
	}
	return found.(advice)
}
