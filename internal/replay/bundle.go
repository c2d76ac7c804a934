package replay

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/store"
)

const (
	bundleFormat = 1
	manifestName = "bundle.json"
	storeFolder  = "store/"
	// maxBundleBytes bounds what a bundle may unpack to.
	maxBundleBytes = 1 << 30
)

// Bundle is a revision with all that its replay reads, for another machine.
type Bundle struct {
	Format   int    `json:"format"`
	ID       string `json:"id"`
	Revision int    `json:"revision"`

	keys map[string][]byte
}

// Bundle returns the zip file that replays as r did.
func (r *Report) Bundle() ([]byte, error) {
	manifest, err := json.Marshal(Bundle{Format: bundleFormat, ID: r.ID, Revision: r.Revision})
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{manifestName: manifest}
	for key, data := range r.read {
		files[storeFolder+key] = data
	}
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f, err := w.Create(name)
		if err == nil {
			_, err = f.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err = w.Close()
	return out.Bytes(), err
}

// OpenBundle reads a bundle into memory. Nothing is unpacked to disk.
func OpenBundle(path string) (*Bundle, error) {
	z, err := zip.OpenReader(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not a bundle from 'aidr replay ID --export': %w", path, err)
	}
	defer func() { _ = z.Close() }() // it was only read
	b := &Bundle{keys: map[string][]byte{}}
	left := uint64(maxBundleBytes)
	for _, f := range z.File {
		if f.UncompressedSize64 > left { // package zip fails a file that exceeds its stated size
			return nil, fmt.Errorf("%s unpacks to more than %d MiB", path, maxBundleBytes>>20)
		}
		left -= f.UncompressedSize64
		if err := b.add(f); err != nil {
			return nil, fmt.Errorf("%s is damaged: %w; export it again", path, err)
		}
	}
	switch {
	case b.Format > bundleFormat:
		return nil, fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", path, b.Format)
	case b.ID == "":
		return nil, fmt.Errorf("%s is not a bundle from 'aidr replay ID --export': it has no %s", path, manifestName)
	}
	return b, nil
}

func (b *Bundle) add(f *zip.File) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(r)
	if err = errors.Join(err, r.Close()); err != nil {
		return err
	}
	if f.Name == manifestName {
		return json.Unmarshal(data, b)
	}
	if key, ok := strings.CutPrefix(f.Name, storeFolder); ok && !f.FileInfo().IsDir() {
		b.keys[key] = data
	}
	return nil
}

// Get implements Source.
func (b *Bundle) Get(_ context.Context, key string) ([]byte, error) {
	if data, ok := b.keys[key]; ok {
		return data, nil
	}
	return nil, store.ErrNotFound
}

// Has implements Source.
func (b *Bundle) Has(_ context.Context, key string) (bool, error) {
	_, ok := b.keys[key]
	return ok, nil
}

// List implements Source.
func (b *Bundle) List(_ context.Context, prefix string) ([]string, error) {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.keys)), func(key string) bool { return !strings.HasPrefix(key, prefix) }), nil
}
