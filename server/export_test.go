package server

import (
	"maps"
	"slices"
)

// Requests returns the method of every request that the server answers.
func Requests() []string { return slices.Sorted(maps.Keys(requests)) }
