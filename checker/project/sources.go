package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

var errForeignLink = errors.New("it is a link to another kind of file")

// ReadRaw returns the file behind path, and its text. A link must lead to a name
// with the same ending, so that a repository cannot make us show other files.
func ReadRaw(path, ending string) (target, text string, err error) {
	if err := source.RefusePrivate(path); err != nil {
		return "", "", err
	}
	return readInVettedFolder(path, ending)
}

func readInVettedFolder(path, ending string) (target, text string, err error) {
	if target, err = source.Vet(path, source.MaxFileSize); err != nil {
		return "", "", err
	}
	if target != path && !strings.HasSuffix(target, ending) {
		return "", "", &fs.PathError{Op: "read", Path: path, Err: errForeignLink}
	}
	data, err := os.ReadFile(target)
	// Nothing else holds the bytes, so they need no copy.
	return target, unsafe.String(unsafe.SliceData(data), len(data)), err
}

// ReadText is ReadRaw without the byte order mark.
func ReadText(path, ending string) (*source.File, error) {
	_, text, err := ReadRaw(path, ending)
	if err != nil {
		return nil, err
	}
	return withoutMark(path, text), nil
}

func withoutMark(path, text string) *source.File {
	// A second mark is an error, which the parser must get to see.
	if rest, ok := strings.CutPrefix(text, source.BOM); ok && !strings.HasPrefix(rest, source.BOM) {
		text = rest
	}
	return source.NewFile(path, text)
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }

// readSource returns the parsed file at path: old itself if its text is the same,
// and nil if there is no such file, or its folder is private.
func readSource(path string, old *syntax.File) *syntax.File {
	if !filepath.IsAbs(path) || source.RefusePrivate(filepath.Dir(path)) != nil {
		return nil
	}
	return readFoundSource(path, old)
}

// readFoundSource is readSource for a file whose folder is known not to be private.
func readFoundSource(path string, old *syntax.File) *syntax.File {
	_, raw, err := readInVettedFolder(path, source.Extension)
	text := withoutMark(path, raw)
	switch {
	case absent(err) || errors.Is(err, source.ErrNotRegular):
		return nil
	case err != nil:
		return refused(text, err)
	case old != nil && len(old.Errors) == 0 && old.Source.Text == text.Text:
		return old
	}
	return parse(old, text)
}

func parse(old *syntax.File, text *source.File) *syntax.File {
	switch {
	case len(text.Text) > source.MaxFileSize:
		return refused(text, source.TooLarge(source.MaxFileSize))
	case old == nil:
		return syntax.Parse(text)
	}
	return syntax.Reparse(old, text)
}

func refused(text *source.File, err error) *syntax.File {
	refusal := syntax.Error{Code: diag.SourceUnreadable, Message: "this file was not checked: " + source.Reason(err)}
	return &syntax.File{Source: text, Errors: []syntax.Error{refusal}}
}
