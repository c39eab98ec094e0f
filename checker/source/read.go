package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MaxFileSize is the most that we read of a source or a project file.
const MaxFileSize = 16 << 20

// Reasons for which Read refuses a file.
var (
	ErrNotRegular = errors.New("not a regular file")
	ErrPrivate    = errors.New("it may hold secrets, so touba-ls never opens it")
	ErrTooLarge   = errors.New("the file is too large")
)

// TooLarge returns ErrTooLarge with the limit that was passed.
func TooLarge(limit int64) error {
	return fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, limit>>20)
}

// Private reports whether path is one of the places where Touba keeps secret values.
func Private(path string) bool {
	name := filepath.Base(path)
	return name == ".env" || strings.HasPrefix(name, ".env.") ||
		strings.Contains("/"+filepath.ToSlash(path)+"/", "/.touba/state/")
}

// RefusePrivate fails if path leads to a private place from the current folder or
// through a linked one. Vet sees neither, since following every link is slow.
func RefusePrivate(path string) error {
	target, err := filepath.Abs(path)
	if err == nil {
		target, err = filepath.EvalSymlinks(target)
	}
	if err == nil && Private(target) {
		return &fs.PathError{Op: "read", Path: path, Err: ErrPrivate}
	}
	return nil
}

// Read returns the bytes of a regular file, of any kind, of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	if err := RefusePrivate(path); err != nil {
		return nil, err
	}
	target, err := Vet(path, limit)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(target)
}

// Vet returns the file to open for path, if it is a regular file of at most
// limit bytes. It looks without opening, because opening a FIFO blocks, and it
// refuses private files even behind a link.
func Vet(path string, limit int64) (target string, err error) {
	refuse := func(reason error) (string, error) {
		return "", &fs.PathError{Op: "read", Path: path, Err: reason}
	}
	target = path
	info, err := os.Lstat(path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err = filepath.EvalSymlinks(path); err == nil {
			info, err = os.Stat(target)
		}
	}
	switch {
	case err != nil:
		return "", err
	case Private(path) || Private(target):
		return refuse(ErrPrivate)
	case !info.Mode().IsRegular():
		return refuse(ErrNotRegular)
	case info.Size() > limit:
		return refuse(TooLarge(limit))
	}
	return target, nil
}

// ReadAll returns the bytes of a stream, and refuses more than limit of them.
func ReadAll(stream io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, limit+1))
	if int64(len(data)) > limit {
		return nil, TooLarge(limit)
	}
	return data, err
}

// Reason is an error's text without the path, which its reader has already.
func Reason(err error) string {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return err.Error()
}
