package server

import (
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"touba-ls/checker/source"
)

// folder is a workspace folder. Its files go by the path that the user opened,
// however else they are reached.
type folder struct {
	uri  uri.URI
	path string
	// resolved is the path with its links followed.
	resolved string
}

func init() {
	onNotification(protocol.MethodWorkspaceDidChangeWorkspaceFolders, (*server).didChangeWorkspaceFolders)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.Workspace = new(orZero(offered.Workspace))
		offered.Workspace.WorkspaceFolders = &protocol.WorkspaceFoldersServerCapabilities{
			Supported:           new(true),
			ChangeNotifications: protocol.Boolean(true),
		}
	})
}

// addInitialFolders never falls back on the working directory, which may be `/`.
func (s *server) addInitialFolders(params *protocol.InitializeParams) {
	folders, _ := params.WorkspaceFolders.Get()
	for _, added := range folders {
		s.addFolder(added.URI)
	}
	if len(folders) > 0 {
		return
	}
	//nolint:staticcheck // Some clients send only the older fields.
	if root, rootPath := params.RootURI, params.RootPath; root != nil {
		s.addFolder(*root)
	} else if path, _ := rootPath.Get(); filepath.IsAbs(path) {
		s.addFolder(uri.File(path))
	}
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	for _, removed := range params.Event.Removed {
		s.removeFolder(removed.URI)
	}
	for _, added := range params.Event.Added {
		s.addFolder(added.URI)
	}
	s.watching.outdated = true
	s.settle()
}

func (s *server) addFolder(address uri.URI) {
	path := s.pathOf(address)
	// The library reads an empty URI as the root, which nobody means to index.
	if !filepath.IsAbs(path) || filepath.Dir(path) == path {
		return
	}
	s.folders = append(s.folders, folder{address, path, resolveLinks(path)})
	s.workspace.AddFolder(path)
}

func (s *server) removeFolder(address uri.URI) {
	path := s.pathOf(address)
	isAt := func(f folder) bool { return f.path == path }
	isSame := func(f folder) bool { return isAt(f) && plainPath(f.uri) == plainPath(address) }
	s.folders = slices.DeleteFunc(s.folders, isSame)
	if !slices.ContainsFunc(s.folders, isAt) {
		s.workspace.RemoveFolder(path)
	}
}

// plainPath is a file's path as spelt, and for any other URI a name that is no
// absolute path, so that nothing is ever read for it.
func plainPath(address uri.URI) string {
	if !address.IsFile() {
		return string(address)
	}
	return filepath.Clean(address.FsPath())
}

// pathOf returns the workspace's name for what a URI stands for.
func (s *server) pathOf(address uri.URI) string {
	if doc := s.documents[address]; doc != nil {
		return doc.file.Path
	}
	path := plainPath(address)
	if !filepath.IsAbs(path) || len(s.folders) == 0 ||
		slices.ContainsFunc(s.folders, func(f folder) bool { return source.Within(path, f.path) }) {
		return path
	}
	resolved := resolveLinks(path)
	for _, f := range s.folders {
		if source.Within(resolved, f.resolved) {
			return filepath.Join(f.path, resolved[len(f.resolved):])
		}
	}
	return path
}

// uriOf returns the URI by which the client knows a path.
func (s *server) uriOf(path string) uri.URI {
	if doc := s.buffers[path]; doc != nil {
		return doc.uri
	}
	address, known := s.addresses[path]
	if !known {
		address = uri.File(path)
		s.addresses[path] = address
	}
	return address
}

// resolveLinks follows the links in as much of a path as exists.
func resolveLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(resolveLinks(dir), filepath.Base(path))
	}
	return path
}
