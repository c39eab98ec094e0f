package main

import (
	"math"
	"slices"
	"time"
)

// A result is the samples of one measurement, or why there are none.
type result struct {
	samples []float64 // milliseconds or megabytes
	err     error
}

func single(value float64, err error) result { return result{[]float64{value}, err} }

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func (r result) median() float64 {
	sorted := slices.Sorted(slices.Values(r.samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// p95 is by nearest rank, so it is the worst of fewer than 20 samples.
func (r result) p95() float64 {
	sorted := slices.Sorted(slices.Values(r.samples))
	return sorted[int(math.Ceil(float64(len(sorted)*95)/100))-1]
}
