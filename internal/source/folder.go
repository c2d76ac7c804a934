package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// maxFileBytes is the largest file that is read. Bundles reach a few megabytes.
const maxFileBytes = 24 << 20

var errLink = errors.New("is a link that leads out of the server's folder")

// folder reads a server's folder, and nothing outside it: a link is followed only while
// it stays inside. Folders on disk are opened with os.Root too, so that a link swapped in
// between the check and the read is also refused.
type folder struct {
	fsys fs.FS
	// only, if not nil, lists the top-level entries that are the server's.
	only    []string
	listing map[string][]string
}

// real resolves the links in name.
func (f *folder) real(name string) (string, error) {
	const maxLinks = 16
	done, rest := ".", name
	for links := 0; rest != ""; {
		if !fs.ValidPath(path.Join(done, rest)) {
			return "", errLink
		}
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		next := path.Join(done, part)
		info, err := fs.Lstat(f.fsys, next)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			done = next
			continue
		}
		target, err := fs.ReadLink(f.fsys, next)
		if links++; err != nil || links > maxLinks || path.IsAbs(target) || strings.ContainsAny(target, `\:`) {
			return "", errLink
		}
		done, rest = ".", path.Join(done, target, rest)
	}
	if !f.owns(done) {
		return "", fs.ErrNotExist
	}
	return done, nil
}

func (f *folder) owns(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return f.only == nil || top == "." || slices.Contains(f.only, top)
}

// Has counts a link that leads outside as a file, so that importing it is reported.
func (f *folder) Has(name string) bool {
	if !fs.ValidPath(name) {
		return false
	}
	resolved, err := f.real(name)
	if err != nil {
		info, lstatErr := fs.Lstat(f.fsys, name)
		return errors.Is(err, errLink) && lstatErr == nil && !info.IsDir()
	}
	info, err := fs.Stat(f.fsys, resolved)
	return err == nil && !info.IsDir()
}

func (f *folder) Files(dir string) []string {
	names, ok := f.listing[dir]
	if resolved, err := f.real(dir); !ok && err == nil {
		entries, _ := fs.ReadDir(f.fsys, resolved) // what is not a folder has no files
		for _, e := range entries {
			if !e.IsDir() {
				names = append(names, path.Join(dir, e.Name()))
			}
		}
		f.listing[dir] = names
	}
	return names
}

func (f *folder) Text(name string) string {
	text, _, _ := f.read(name)
	return text
}

func (f *folder) read(name string) (string, fs.FileInfo, error) {
	resolved, err := f.real(name)
	if err != nil {
		return "", nil, err
	}
	info, err := fs.Stat(f.fsys, resolved)
	switch {
	case err != nil:
		return "", nil, err
	case !info.Mode().IsRegular():
		return "", nil, errors.New("is not a regular file")
	case info.Size() > maxFileBytes:
		return "", info, fmt.Errorf("is larger than %d MiB", maxFileBytes>>20)
	}
	file, err := f.fsys.Open(resolved)
	if err != nil {
		return "", info, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes))
	return decodeText(data), info, err
}

// decodeText gives valid UTF-8, as JSON needs, from what an editor may have saved.
func decodeText(data []byte) string {
	if len(data) >= 2 && (data[0] == 0xFF && data[1] == 0xFE || data[0] == 0xFE && data[1] == 0xFF) {
		low := int(data[1]^0xFE) & 1
		units := make([]uint16, 0, len(data)/2)
		for i := 2; i+1 < len(data); i += 2 {
			units = append(units, uint16(data[i+low])|uint16(data[i+1-low])<<8)
		}
		return string(utf16.Decode(units))
	}
	return strings.ToValidUTF8(string(data), string(utf8.RuneError))
}
