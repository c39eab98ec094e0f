//go:build !linux

package server

// yieldThread is needed on Linux alone.
func yieldThread() {}
