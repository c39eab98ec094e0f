package reach_test

import (
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"touba-ls/checker/reach"
	"touba-ls/checker/types"
)

func TestIndexAgreesWithAPlainSearch(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		symbols := make([]*types.Symbol, 150)
		for i := range symbols {
			symbols[i] = &types.Symbol{Name: []string{"", "counts", "counts"}[random.IntN(3)]}
		}
		pick := func() *types.Symbol { return symbols[random.IntN(len(symbols))] }
		links := map[*types.Symbol][]*types.Symbol{}
		for range 100 + 5*seed {
			from := pick()
			links[from] = append(links[from], pick())
		}
		counts := func(s *types.Symbol) bool { return s.Name != "" }
		index := reach.New(func(s *types.Symbol) iter.Seq[*types.Symbol] { return slices.Values(links[s]) }, counts)
		for _, root := range symbols {
			want := map[*types.Symbol]bool{}
			for pending := []*types.Symbol{root}; len(pending) > 0; pending = pending[1:] {
				if s := pending[0]; !want[s] {
					want[s], pending = true, append(pending, links[s]...)
				}
			}
			maps.DeleteFunc(want, func(s *types.Symbol, _ bool) bool { return !counts(s) })
			got := slices.Collect(index.From(root))
			if len(got) != len(want) || slices.ContainsFunc(got, func(s *types.Symbol) bool { return !want[s] }) {
				t.Fatalf("seed %d: found %d declarations, want %d", seed, len(got), len(want))
			}
		}
	}
}
