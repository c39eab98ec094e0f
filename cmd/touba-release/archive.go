package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
)

// writeArchive packs files in the platform's usual form, and adds that form's extension to path.
func writeArchive(path string, files fs.FS) error {
	pack, extension := packTarGz, ".tar.gz"
	if runtime.GOOS == "windows" {
		pack, extension = packZip, ".zip"
	}
	var archive bytes.Buffer
	if err := pack(&archive, files); err != nil {
		return err
	}
	return os.WriteFile(path+extension, archive.Bytes(), 0o644)
}

func packTarGz(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
