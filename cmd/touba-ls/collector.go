package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// leastHeap is the heap below which Go does not collect, at its default pace of 100.
const leastHeap = 4 << 20

// collectLate suits a command that is soon over, whatever it allocates: it puts the
// first collection off until the heap is large. Later ones come at half the usual pace,
// since nine tenths of what a check allocates stay alive.
func collectLate() {
	debug.SetGCPercent(100 * (192 << 20) / leastHeap)
	afterCollection(func() { debug.SetGCPercent(200) })
}

// collectSeldom suits a command that keeps little. Memory that is used again costs less than new pages.
func collectSeldom() { debug.SetGCPercent(100 * (16 << 20) / leastHeap) }

// collectAtRest suits the server, which runs all day beside an editor. It returns what
// to call when there is nothing to do. That starts a collection if one is worth it, so
// the heap stays near what is live and Go seldom has to start one in the middle of an answer.
func collectAtRest() (rest func()) {
	// The first room lets a long file have its diagnostics before any collection.
	const firstRoom, leastGarbage = 12 << 20, 1 << 20
	var pace func()
	pace = func() {
		live, _ := heapSizes()
		// Go counts the room in hundredths of what is live, and lets its least heap grow with them.
		debug.SetGCPercent(int(100 * max(live/4, leastHeap) / max(live, leastHeap)))
		afterCollection(pace)
	}
	debug.SetGCPercent(100 * firstRoom / leastHeap)
	afterCollection(pace)

	var collecting atomic.Bool
	return func() {
		if live, all := heapSizes(); all > live+leastGarbage+live/32 && collecting.CompareAndSwap(false, true) {
			go func() {
				runtime.GC()
				collecting.Store(false)
			}()
		}
	}
}

// heapSizes returns what the last collection found live, and that with all that has been allocated since.
func heapSizes() (live, all uint64) {
	samples := [...]metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(samples[:])
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}

func afterCollection(run func()) {
	runtime.AddCleanup(new([32]byte), func(struct{}) { run() }, struct{}{})
}
