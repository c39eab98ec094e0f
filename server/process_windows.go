package server

import (
	"context"
	"os"
)

// processWaiter returns a function that blocks until the process ends.
func processWaiter(id int) (wait func(context.Context), visible bool) {
	process, err := os.FindProcess(id)
	return func(ctx context.Context) {
		if _, err := process.Wait(); err != nil {
			<-ctx.Done()
		}
	}, err == nil
}
