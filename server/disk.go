package server

import (
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"touba-ls/checker/source"
)

// diskListeners are for files that the workspace does not read. A file adds its
// own in init.
var diskListeners []diskListener

// A diskListener's functions run with the lock held, so they must be quick.
type diskListener struct {
	// dirs returns the folders to watch, which need not exist.
	dirs func(s *server) []string
	// changed hears of a path that may have been created, changed or deleted. A
	// folder stands for all that is below it.
	changed func(s *server, path string)
}

// watching is what the server knows of changes on disk. It hears of them from its
// own watcher and from the client, and looks for itself on an open or a save.
type watching struct {
	// started is a time before the first file was read.
	started time.Time
	watcher *watcher
	// changed has the paths that the workspace has yet to read again.
	changed pathQueue
	// outdated is set when the folders to watch may be others.
	outdated bool
}

func init() {
	onNotification(protocol.MethodInitialized, (*server).registerWatchers)
	onNotification(protocol.MethodWorkspaceDidChangeWatchedFiles, (*server).didChangeWatchedFiles)
}

// registerWatchers asks the client to watch too: it may see what we cannot, as on
// a network drive.
func (s *server) registerWatchers(*noParams) {
	if !orZero(orZero(s.client.Workspace.DidChangeWatchedFiles).DynamicRegistration) {
		return
	}
	const method = protocol.MethodWorkspaceDidChangeWatchedFiles
	options := encode(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{
		{GlobPattern: protocol.Pattern("**/*.tb")},
		{GlobPattern: protocol.Pattern("**/touba.*.json")},
	}})
	go s.ask(protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{
		Registrations: []protocol.Registration{{ID: method, Method: method, RegisterOptions: options}},
	})
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	for _, change := range params.Changes {
		s.diskChanged(s.pathOf(change.URI))
	}
	// The client's next request expects an answer that knows of these.
	s.catchUpWithDisk()
}

func (s *server) diskChanged(path string) {
	if filepath.IsAbs(path) {
		s.watching.changed.push(path)
	}
}

// refreshNext has the workspace read one changed path again.
func (s *server) refreshNext() {
	path, _ := s.watching.changed.pop()
	s.workspace.Refresh(path)
	for _, listener := range diskListeners {
		listener.changed(s, path)
	}
	s.watching.outdated = true
}

// catchUpWithDisk does at once what the background has yet to do for changes on disk.
func (s *server) catchUpWithDisk() {
	if s.watching.changed.empty() {
		return
	}
	for !s.watching.changed.empty() {
		s.refreshNext()
	}
	s.settle()
}

// doubtDisk has the background look for changes that no watcher reported.
func (s *server) doubtDisk() {
	if s.watching.watcher != nil {
		s.watching.watcher.poll()
	}
	s.watching.outdated = true
	s.wakeBackground()
}

func (s *server) updateWatches() {
	s.watching.outdated = false
	dirs := s.workspace.Dirs()
	for _, listener := range diskListeners {
		dirs = append(slices.Clip(dirs), listener.dirs(s)...)
	}
	if s.watching.watcher == nil {
		s.watching.watcher = startWatcher(s.ctx, s.log, s.watching.started, func(paths []string) {
			s.locked(func() {
				for _, path := range paths {
					s.diskChanged(path)
				}
				s.wakeBackground()
			})
		})
	}
	if len(dirs) > maxWatches {
		dirs = slices.Concat(s.nearOpenFiles(dirs), dirs)
	}
	s.watching.watcher.watch(dirs)
}

// nearOpenFiles returns those of dirs that are in the project of an open file, or
// hold one that has no project.
func (s *server) nearOpenFiles(dirs []string) []string {
	var roots, parents []string
	for path := range s.buffers {
		parents = append(parents, filepath.Dir(path))
		if root := s.workspace.UnitOf(s.workspace.Module(path)).Root; root != "" && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
		return !slices.Contains(parents, dir) && !slices.ContainsFunc(roots, func(root string) bool { return source.Within(dir, root) })
	})
}
