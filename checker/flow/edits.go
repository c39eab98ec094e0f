package flow

import (
	"maps"
	"slices"

	"touba-ls/checker/types"
)

// mostFollowed bounds the bodies that an edit is followed through at once. Past it a
// new epoch starts, in which each is looked at only when somebody asks.
const mostFollowed = 48

// Version changes whenever an edit may have altered the warnings of any module.
func (a *Analysis) Version() int {
	if version := a.program.Version(); a.programVersion != version {
		a.programVersion = version
		a.advance()
	}
	if len(a.edited) > 0 {
		a.followEdits()
	}
	return a.epoch
}

func (a *Analysis) advance() {
	a.epoch, a.edited = a.epoch+1, nil
	if len(a.nodes) > 2*a.liveNodes {
		maps.DeleteFunc(a.nodes, func(s *types.Symbol, _ *node) bool { return s.Removed() })
		a.liveNodes = len(a.nodes)
		clear(a.indexes)
	}
}

// Touched takes the modules whose warnings an edit may have altered while Version stayed the same.
func (a *Analysis) Touched() []*types.Module {
	a.Version()
	touched := a.touched
	a.touched = nil
	return touched
}

// Edited must be told of the declarations whose bodies an update has changed.
func (a *Analysis) Edited(symbols []*types.Symbol) { a.edited = append(a.edited, symbols...) }

// followEdits follows each change up to the callers for as long as results differ, and
// down to the callees for as long as somebody has asked what they are passed.
func (a *Analysis) followEdits() {
	budget, pending := mostFollowed, a.edited
	for a.edited = nil; len(pending) > 0; pending = pending[1:] {
		n := a.nodes[pending[0]]
		if n == nil || n.verifiedAt != a.epoch {
			continue // No answer of this epoch rests on it.
		}
		if budget--; budget < 0 || n.recursive || n.symbol.Module.Package != nil {
			a.advance()
			return
		}
		body, summary := n.body, n.summary
		a.analyse(n)
		a.touch(n)
		if !n.body.passesSame(body) && !a.forgetBelow(n, &budget) {
			a.advance()
			return
		}
		if n.summary != summary {
			pending = append(pending, a.callersOf(n.symbol)...)
		}
	}
}

func (a *Analysis) touch(n *node) {
	m := n.symbol.Module
	if !slices.Contains(a.touched, m) {
		a.touched = append(a.touched, m)
	}
	if index := a.indexes[m]; index != nil && !slices.Contains(index.suspects, n) {
		index.suspects = append(index.suspects, n)
	}
}

// forgetBelow drops what is known to arrive in n's callees, unless the budget runs out.
func (a *Analysis) forgetBelow(n *node, budget *int) bool {
	for _, callee := range n.callees {
		if callee.askedAt != a.epoch {
			continue
		}
		callee.askedAt, callee.findingsAt = 0, 0
		a.touch(callee)
		if *budget--; *budget < 0 || !a.forgetBelow(callee, budget) {
			return false
		}
	}
	return true
}
