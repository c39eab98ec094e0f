package server

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/zap"

	"touba-ls/checker/source"
)

const (
	// writeDelay lets a program finish writing a file that it has just emptied.
	writeDelay = 10 * time.Millisecond
	// clockSlack is how far the clock that stamps files may lag behind ours.
	clockSlack = 20 * time.Millisecond
	// maxWatches leaves most of the system's watches to the user's other programs.
	maxWatches = 8192
)

// watcher follows folders on a goroutine of its own, and reads no file.
type watcher struct {
	wanted chan watchList
	polls  chan struct{}

	log    *zap.Logger
	system *fsnotify.Watcher
	// dirs are the folders asked for, each with whether the system watches it.
	dirs map[string]bool
	// listed and polled are the times of the last list of folders and the last poll.
	listed, polled time.Time
	changed        []string
}

type watchList struct {
	dirs []string
	at   time.Time
}

// startWatcher calls report with paths that may have changed after since, until ctx ends.
func startWatcher(ctx context.Context, log *zap.Logger, since time.Time, report func(paths []string)) *watcher {
	w := &watcher{
		wanted: make(chan watchList, 1), polls: make(chan struct{}, 1),
		log: log, dirs: map[string]bool{}, listed: since, polled: since,
	}
	go w.run(ctx, report)
	return w
}

// watch replaces the folders to follow. Those after the first maxWatches are only
// polled. It never blocks, and has one caller at a time.
func (w *watcher) watch(dirs []string) {
	select {
	case <-w.wanted:
	default:
	}
	w.wanted <- watchList{dirs, time.Now()}
}

// poll asks for a look at every folder, since the system may not watch them all
// and is silent on some file systems.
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
		case list := <-w.wanted:
			w.follow(list)
		case event := <-events:
			w.note(event)
		case err := <-failures:
			w.log.Debug("file events were lost", zap.Error(err))
			w.poll()
		case <-w.polls:
			since := w.polled
			w.polled = time.Now()
			for dir := range w.dirs {
				w.scan(dir, since)
			}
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
		w.drop(func(dir string) bool { return source.Within(dir, event.Name) })
	}
}

func (w *watcher) follow(list watchList) {
	wanted := make(map[string]bool, len(list.dirs))
	for i, dir := range list.dirs {
		wanted[dir] = wanted[dir] || i < maxWatches
	}
	w.drop(func(dir string) bool {
		watch, listed := wanted[dir]
		return !listed || w.dirs[dir] && !watch
	})
	for dir, watch := range wanted {
		if watched, known := w.dirs[dir]; !watched {
			// It may have changed after it was read and before it was watched.
			if w.dirs[dir] = watch && w.add(dir); w.dirs[dir] || !known {
				w.scan(dir, w.listed)
			}
		}
	}
	w.listed = list.at
}

// scan finds by their times the changes in a folder that no event told of.
func (w *watcher) scan(dir string, since time.Time) {
	check := func(path string) (changed bool) {
		info, err := os.Stat(path)
		if changed = err == nil && info.ModTime().After(since.Add(-clockSlack)); changed {
			w.changed = append(w.changed, path)
		}
		return changed
	}
	if check(dir) {
		return
	}
	entries, _ := os.ReadDir(dir) // the workspace reports a folder that cannot be read
	for _, entry := range entries {
		switch filepath.Ext(entry.Name()) {
		case source.Extension, ".json", ".md", ".markdown", ".sqlite":
			check(filepath.Join(dir, entry.Name()))
		}
	}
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
