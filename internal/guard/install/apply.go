package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/schema"
)

const manifestFormat = 1

// manifest is what has been installed from one data folder.
type manifest struct {
	Format int               `json:"format"`
	Files  map[string]record `json:"files"`
}

type record struct {
	Agent   string `json:"agent"`
	Project string `json:"project,omitempty"`
	Program string `json:"program"`
	// Written is the digest of the file as the installer left it.
	Written string `json:"written"`
	// Created says that there was no file before.
	Created bool `json:"created,omitempty"`
	// HooksSince is when the file's hooks were last written.
	HooksSince time.Time `json:"hooks_since,omitzero"`
}

func manifestPath(dataDir string) string { return filepath.Join(dataDir, "guard", "installed.json") }

// backupPath is beside the file, since settings hold credentials and the data folder must not.
func backupPath(path string) string { return path + ".aidr-backup" }

func readManifest(dataDir string) (*manifest, error) {
	m := &manifest{Format: manifestFormat}
	data, err := readFile(manifestPath(dataDir))
	if data != nil && json.Unmarshal(data, m) != nil {
		m.Files = nil // without it an undo is still right, only not byte for byte
	}
	if m.Format > manifestFormat {
		err = fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", manifestPath(dataDir), m.Format)
	}
	if m.Files == nil {
		m.Files = map[string]record{}
	}
	return m, err
}

func (m *manifest) write(dataDir string) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(manifestPath(dataDir), data)
}

// original returns a file's content without the guard, which is nil for no file.
func (m *manifest) original(path string, current []byte) (data []byte, exact bool, err error) {
	if r, ok := m.Files[path]; ok && r.Written == schema.Digest(string(current)) {
		if r.Created {
			return nil, true, nil
		}
		if backup, _ := readFile(backupPath(path)); backup != nil {
			return backup, true, nil
		}
	}
	data, err = withoutGuard(path, current)
	return data, false, err
}

// Install carries out a plan. A file that fails gets a Problem, and the rest go on.
func Install(changes []Change, t Target, p Program) error {
	return apply(changes, p.DataDir, func(m *manifest, c *Change) error {
		r := record{Agent: c.Agent, Project: t.Project, Program: p.Path, Written: schema.Digest(string(c.after)), HooksSince: m.Files[c.Path].HooksSince}
		if c.Hooks {
			r.HooksSince = time.Now().UTC().Truncate(time.Second)
		}
		original, _, err := m.original(c.Path, c.before)
		if r.Created = original == nil; err == nil && !r.Created {
			err = safefile.Write(backupPath(c.Path), original)
		}
		if err == nil {
			err = replace(c.Path, c.after)
		}
		if err == nil {
			m.Files[c.Path] = r
		}
		return err
	})
}

// Uninstall carries out a plan from PlanUninstall, as Install does.
func Uninstall(changes []Change, dataDir string) error {
	return apply(changes, dataDir, func(m *manifest, c *Change) (err error) {
		if c.after == nil {
			err = os.Remove(c.Path)
		} else {
			err = replace(c.Path, c.after)
		}
		if err != nil {
			return err
		}
		delete(m.Files, c.Path)
		return os.RemoveAll(backupPath(c.Path))
	})
}

func apply(changes []Change, dataDir string, one func(*manifest, *Change) error) error {
	m, err := readManifest(dataDir)
	if err != nil {
		return err
	}
	for i := range changes {
		c := &changes[i]
		if c.Problem != "" {
			continue
		}
		now, err := readFile(c.Path)
		if err == nil && !bytes.Equal(now, c.before) {
			err = errors.New("it changed a moment ago; close the agent and run this again")
		}
		if err == nil {
			err = one(m, c)
		}
		if err != nil {
			c.Problem = err.Error()
		} else if err := m.write(dataDir); err != nil {
			return err
		}
	}
	return nil
}

// replace keeps a file's mode, and writes through a link, as dotfile managers make.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, statErr := os.Stat(path)
	if err := safefile.Write(path, data); err != nil || statErr != nil {
		return err
	}
	return os.Chmod(path, old.Mode().Perm())
}
