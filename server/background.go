package server

import (
	"context"
	"runtime"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"touba-ls/checker/project"
)

// background is the work that no message waits for: changes on disk, loading,
// and the diagnostics of closed files. Its goroutine exists only while there is
// some, and takes the lock for one small step at a time.
type background struct {
	// running is written with the lock held.
	running atomic.Bool
	// job has been taken from the workspace, and is not finished.
	job *project.Job
	// waiters are the requests that need loading to end. Each is sent nil then,
	// or earlier the error to answer with.
	waiters  map[jsonrpc2.ID]chan error
	progress *progress
}

func init() { onNotification(protocol.MethodCancelRequest, (*server).cancelRequest) }

// loading reports whether the workspace has files left to find or to read.
func (s *server) loading() bool {
	if s.background.job == nil {
		s.background.job = s.workspace.NextJob()
	}
	return s.background.job != nil
}

func (s *server) hasBackgroundWork() bool {
	return !s.watching.changed.empty() || s.watching.outdated || !s.reports.staleClosed.empty() || s.workspace.Sweeping() ||
		len(s.background.waiters) > 0 || s.background.progress != nil || s.loading()
}

func (s *server) wakeBackground() {
	if !s.background.running.Load() && s.hasBackgroundWork() {
		s.background.running.Store(true)
		go s.runBackground()
	}
}

func (s *server) runBackground() {
	for more := true; more; {
		more = false
		var job *project.Job
		s.locked(func() {
			defer func() { s.background.running.Store(more) }() // also if the next line panics
			if more = s.hasBackgroundWork(); more {
				job = s.step()
			}
		})
		if job != nil {
			s.load(job)
		}
		// A read loop that has just woken may be waiting for this processor.
		runtime.Gosched()
		yieldThread()
	}
	s.rest()
}

// rest is called when the read loop or the background has run out of work.
func (s *server) rest() {
	if s.onRest != nil && !s.background.running.Load() {
		s.onRest()
	}
}

// step does the most urgent piece of work, or returns a job to run without the lock.
func (s *server) step() *project.Job {
	switch {
	case !s.watching.changed.empty():
		s.refreshNext()
	case s.loading():
		s.trackProgress()
		return s.background.job
	case len(s.background.waiters) > 0 || s.background.progress != nil:
		s.background.releaseAll(nil)
		s.endProgress()
	case s.watching.outdated:
		s.updateWatches()
	default:
		s.publishNextClosed()
	}
	s.settle()
	return nil
}

func (s *server) load(job *project.Job) {
	defer s.locked(func() {
		s.background.job = nil
		s.watching.outdated = true
		s.workspace.Finish(job)
		s.settle()
		if !s.loading() {
			s.refreshViews()
		}
	})
	defer s.survive("loading", nil)
	job.Run()
}

// awaitProject returns, locked as it was called, once every file is loaded. If it
// must wait, another goroutine takes over the read loop.
func (s *server) awaitProject(pooled context.Context, message *jsonrpc2.Request) error {
	s.catchUpWithDisk()
	if !s.loading() {
		return nil
	}
	address, _ := uri.Parse(spelledURI(message))
	text := orZero(s.documents[address]).file
	if s.background.waiters == nil {
		s.background.waiters = map[jsonrpc2.ID]chan error{}
	}
	jsonrpc2.Async(pooled)
	for s.loading() {
		released := make(chan error, 1)
		s.background.waiters[message.ID()] = released
		s.wakeBackground()
		s.unlock()
		var err error
		select {
		case err = <-released:
		case <-s.ctx.Done():
			err = protocol.ErrRequestCancelled
		}
		s.lock()
		if err == nil {
			err = s.phase.admit(message.Method())
		}
		if err != nil {
			return err
		}
	}
	if orZero(s.documents[address]).file != text {
		return protocol.ErrContentModified
	}
	return nil
}

func (s *server) cancelRequest(params *protocol.CancelParams) {
	switch id := params.ID.(type) {
	case protocol.Integer:
		s.background.release(jsonrpc2.NewNumberID(int64(id)), protocol.ErrRequestCancelled)
	case protocol.String:
		s.background.release(jsonrpc2.NewStringID(string(id)), protocol.ErrRequestCancelled)
	}
}

func (b *background) release(id jsonrpc2.ID, err error) {
	if released := b.waiters[id]; released != nil {
		released <- err
		delete(b.waiters, id)
	}
}

func (b *background) releaseAll(err error) {
	for id := range b.waiters {
		b.release(id, err)
	}
}
