package source

import (
	"path/filepath"
	"strings"
)

// Extension ends the name of every Touba source.
const Extension = ".tb"

// Within reports whether path is dir or lies below it.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == filepath.Separator || strings.HasSuffix(dir, string(filepath.Separator)))
}

// ShortPath returns a path with forward slashes, and relative if it is below dir.
func ShortPath(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}
