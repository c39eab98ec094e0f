package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// threadFiles reads one of Linux's files for each thread of a process.
func threadFiles(pid int, name string) [][]byte {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, name)) // The pattern is well formed.
	var contents [][]byte
	for _, path := range paths {
		if content, err := os.ReadFile(path); err == nil { // A thread may end meanwhile.
			contents = append(contents, content)
		}
	}
	return contents
}

// isBusy reports whether a thread is running, or waits for a core or the disk.
func isBusy(pid int) bool {
	for _, stat := range threadFiles(pid, "stat") {
		if bytes.Contains(stat, []byte(") R ")) || bytes.Contains(stat, []byte(") D ")) {
			return true
		}
	}
	return false
}

func cpuTime(pid int) (time.Duration, error) {
	threads := threadFiles(pid, "schedstat")
	if len(threads) == 0 {
		return 0, fmt.Errorf("no scheduler statistics for process %d", pid)
	}
	var total time.Duration
	for _, stat := range threads {
		var onCore time.Duration
		if _, err := fmt.Sscan(string(stat), &onCore); err != nil {
			return 0, err
		}
		total += onCore
	}
	return total, nil
}

func peakMegabytes(pid int) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes float64
	_, err = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1024, err
}
