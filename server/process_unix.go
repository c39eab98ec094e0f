//go:build unix

package server

import (
	"context"
	"errors"
	"syscall"
	"time"
)

// processWaiter returns a function that blocks until the process or its context
// ends. Only a parent can wait for a process, so it asks once a second.
func processWaiter(id int) (wait func(context.Context), visible bool) {
	alive := func() bool { return !errors.Is(syscall.Kill(id, 0), syscall.ESRCH) }
	return func(ctx context.Context) {
		for ticks := time.Tick(time.Second); alive(); {
			select {
			case <-ticks:
			case <-ctx.Done():
				return
			}
		}
	}, alive()
}
