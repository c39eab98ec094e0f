package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// leastHeap is the heap below which Go does not collect, at its default pace of 100.
const leastHeap = 4 << 20

// collectLate suits a command that is soon over, whatever it allocates: it puts the
// first collection off until the heap is large, and then goes back to the usual pace.
func collectLate() {
	debug.SetGCPercent(100 * (192 << 20) / leastHeap)
	afterCollection(func() { debug.SetGCPercent(100) })
}

// collectClosely suits the server, which runs all day beside an editor. Once the
// first file has had its diagnostics, the heap stays near what is live.
func collectClosely() {
	const start, roomForEdits = 100 * time.Millisecond, 8 << 20
	var pace func()
	pace = func() {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		live := max(sample[0].Value.Uint64(), 1<<20)
		// Each keystroke copies its file, so a small heap needs more room in proportion.
		room := max(live/4, min(2*live, roomForEdits))
		debug.SetGCPercent(int(100 * room / max(live, leastHeap)))
		afterCollection(pace)
	}
	debug.SetGCPercent(300)
	time.AfterFunc(start, pace)
}

func afterCollection(run func()) {
	runtime.AddCleanup(new([32]byte), func(struct{}) { run() }, struct{}{})
}
