//go:build ignore

// Archive packs a release folder, as a zip for Windows and otherwise a tar.gz, and
// adds its checksum to SHA256SUMS. It spares a release any tool but Go.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if err := pack(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func pack(folder string) error {
	// The archive holds the folder itself, so it unpacks into one place.
	parent, err := os.MkdirTemp(filepath.Dir(folder), "pack")
	if err != nil {
		return err
	}
	defer os.RemoveAll(parent)
	if err := os.Rename(folder, filepath.Join(parent, filepath.Base(folder))); err != nil {
		return err
	}

	var data bytes.Buffer
	name := folder + ".tar.gz"
	if strings.Contains(filepath.Base(folder), "-windows-") {
		name = folder + ".zip"
		w := zip.NewWriter(&data)
		err = errors.Join(w.AddFS(os.DirFS(parent)), w.Close())
	} else {
		zipped := gzip.NewWriter(&data)
		w := tar.NewWriter(zipped)
		err = errors.Join(w.AddFS(os.DirFS(parent)), w.Close(), zipped.Close())
	}
	if err := errors.Join(err, os.WriteFile(name, data.Bytes(), 0o644)); err != nil {
		return err
	}

	sums, err := os.OpenFile(filepath.Join(filepath.Dir(folder), "SHA256SUMS"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(sums, "%x  %s\n", sha256.Sum256(data.Bytes()), filepath.Base(name))
	return errors.Join(err, sums.Close())
}
