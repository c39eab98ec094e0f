package server

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/zap"
)

// writeDelay lets a program finish writing a file that it has just emptied.
const writeDelay = 10 * time.Millisecond

// watcher follows folders on a goroutine of its own, and knows nothing of what
// is in them.
type watcher struct {
	wanted chan []string
	polls  chan struct{}

	log    *zap.Logger
	system *fsnotify.Watcher
	// dirs are the folders asked for, each with whether the system watches it.
	dirs    map[string]bool
	changed []string
}

// startWatcher calls report with paths that may have changed, until ctx ends.
func startWatcher(ctx context.Context, log *zap.Logger, report func(paths []string)) *watcher {
	w := &watcher{wanted: make(chan []string, 1), polls: make(chan struct{}, 1), log: log, dirs: map[string]bool{}}
	go w.run(ctx, report)
	return w
}

// watch replaces the folders to follow. It never blocks, and has one caller at a time.
func (w *watcher) watch(dirs []string) {
	select {
	case <-w.wanted:
	default:
	}
	w.wanted <- dirs
}

// poll asks for a report of every folder, since the system may not watch them
// all and is silent on some file systems.
func (w *watcher) poll() {
	select {
	case w.polls <- struct{}{}:
	default:
	}
}

func (w *watcher) run(ctx context.Context, report func(paths []string)) {
	var events <-chan fsnotify.Event
	var failures <-chan error
	if system, err := fsnotify.NewWatcher(); err != nil {
		w.log.Warn("cannot watch files; changes on disk show at the next open or save", zap.Error(err))
	} else {
		defer system.Close()
		w.system, events, failures = system, system.Events, system.Errors
	}
	var due <-chan time.Time
	for {
		select {
		case dirs := <-w.wanted:
			w.follow(dirs)
		case event := <-events:
			w.note(event)
		case err := <-failures:
			w.log.Debug("file events were lost", zap.Error(err))
			w.poll()
		case <-w.polls:
			w.changed = append(w.changed, outermost(w.dirs)...)
		case <-due:
			report(w.changed)
			w.changed, due = nil, nil
		case <-ctx.Done():
			return
		}
		if due == nil && len(w.changed) > 0 {
			due = time.After(writeDelay)
		}
	}
}

func (w *watcher) note(event fsnotify.Event) {
	w.changed = append(w.changed, event.Name)
	// Watches follow a folder that moves, and would report under its old name.
	if _, known := w.dirs[event.Name]; known && event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
		w.drop(func(dir string) bool { return within(event.Name, dir) })
	}
}

func (w *watcher) follow(dirs []string) {
	wanted := make(map[string]bool, len(dirs))
	for _, dir := range dirs {
		wanted[dir] = true
	}
	w.drop(func(dir string) bool { return !wanted[dir] })
	added := map[string]bool{}
	for dir := range wanted {
		if watched, known := w.dirs[dir]; !watched {
			w.dirs[dir] = w.add(dir)
			if w.dirs[dir] || !known {
				added[dir] = true
			}
		}
	}
	// They may have changed after they were read and before they were watched.
	w.changed = append(w.changed, outermost(added)...)
}

func (w *watcher) add(dir string) bool {
	if w.system == nil {
		return false
	}
	err := w.system.Add(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.log.Debug("cannot watch a folder", zap.String("path", dir), zap.Error(err))
	}
	return err == nil
}

func (w *watcher) drop(unwanted func(dir string) bool) {
	maps.DeleteFunc(w.dirs, func(dir string, watched bool) bool {
		if !unwanted(dir) {
			return false
		}
		if watched {
			_ = w.system.Remove(dir) // a deleted folder has lost its watch already
		}
		return true
	})
}

// outermost returns those of the folders whose parent is not among them.
func outermost(dirs map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(dirs)), func(dir string) bool {
		_, inner := dirs[filepath.Dir(dir)]
		return inner && filepath.Dir(dir) != dir
	})
}
