package server

import "syscall"

// yieldThread lets a thread that has just woken, ours or the editor's, have this core.
// Linux would keep it waiting for the next tick, which is up to 4 ms away.
func yieldThread() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
