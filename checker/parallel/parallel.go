// Package parallel spreads independent work over the processors.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// processors is read at the start, so that the one that main adds to GOMAXPROCS stays free.
var processors = runtime.GOMAXPROCS(0)

// For calls work with each number below n and returns when all calls have. The
// caller takes part, so a little work is done before another thread wakes. A panic
// in any call is raised in the caller, where a server can survive it.
func For(n int, work func(i int)) {
	var next atomic.Int64
	var failure atomic.Value
	drain := func() {
		defer func() {
			if cause := recover(); cause != nil {
				failure.CompareAndSwap(nil, fmt.Sprintf("%v\n\n%s", cause, debug.Stack()))
			}
		}()
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var workers sync.WaitGroup
	for range min(n, processors) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(cause)
	}
}

// Runs is For with the numbers handed out in runs, for work that takes only microseconds.
func Runs(n int, work func(i int)) {
	const length = 32
	For((n+length-1)/length, func(run int) {
		for i := run * length; i < min((run+1)*length, n); i++ {
			work(i)
		}
	})
}

// Do is For over different tasks.
func Do(tasks ...func()) { For(len(tasks), func(i int) { tasks[i]() }) }
