package main

import (
	"errors"
	"strings"
	"testing"
)

func TestMedianAndP95(t *testing.T) {
	var twenty []float64
	for i := range 20 {
		twenty = append(twenty, float64(20-i))
	}
	for _, c := range []struct {
		samples     []float64
		median, p95 float64
	}{{[]float64{7}, 7, 7}, {[]float64{9, 1, 2}, 2, 9}, {[]float64{4, 1, 2, 8}, 3, 8}, {twenty, 10.5, 19}} {
		if r := (result{samples: c.samples}); r.median() != c.median || r.p95() != c.p95 {
			t.Errorf("%v: got %v and %v, want %v and %v", c.samples, r.median(), r.p95(), c.median, c.p95)
		}
	}
}

func TestRaceRow(t *testing.T) {
	op := operation{title: "Op", target: 2, targetAt: map[size]float64{large: 4}}
	slow, fast := &server{name: "slow", language: golang}, &server{name: "fast", language: golang}
	others := []entry{{slow, single(9, nil)}, {fast, single(3, nil)}, {&server{language: typescript}, single(5, nil)}}
	for _, c := range []struct {
		size size
		our  result
		want string
	}{
		{small, single(1, nil), "| Op | 1.00 | 3.00, fast | 5.00 | 3.00x | 2x | met |\n"},
		{large, single(1, nil), "| Op | 1.00 | 3.00, fast | 5.00 | 3.00x | 4x | missed |\n"},
		{small, result{err: errors.New("a|b\nc")}, "| Op | - | 3.00, fast | 5.00 | - | 2x | touba-ls FAILED: `a\\|b c` |\n"},
	} {
		var out strings.Builder
		b := &bench{out: &out}
		b.raceRow(op, c.size, append([]entry{{ours, c.our}}, others...))
		if out.String() != c.want || b.failed != (c.our.err != nil) {
			t.Errorf("got %q (failed: %v), want %q", &out, b.failed, c.want)
		}
	}
}
