//go:build unix

package trace_test

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"touba-ls/checker/trace"
)

func TestFIFOsAreNeverOpened(t *testing.T) {
	alone, beside := filepath.Join(t.TempDir(), "traces.sqlite"), newStore(t)
	for path, fifo := range map[string]string{alone: alone, beside: beside + "-journal"} {
		if err := syscall.Mkfifo(fifo, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := trace.Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "not a regular file") {
			t.Errorf("%s: got %v", fifo, err)
		}
	}
}
