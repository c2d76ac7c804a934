// Package suite loads Gauntlet's tasks and servers, built in or from a user's folder.
package suite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/gauntlet"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/internal/source"
)

const (
	registryFormat = 1
	registryFile   = "registry.yaml"
)

// Suite is tasks and the servers that they use.
type Suite struct {
	// Tasks are in order of id.
	Tasks   []Task
	Servers map[string]Server
}

// Server is a registry entry with its code.
type Server struct {
	Name        string            `yaml:"name" json:"name"`
	Category    string            `yaml:"category" json:"category"`
	Description string            `yaml:"description" json:"description"`
	Keys        []string          `yaml:"keys" json:"keys,omitempty"`
	Files       map[string]string `yaml:"-" json:"-"`
}

// Builtin returns the built-in suite, which callers must not change.
var Builtin = sync.OnceValues(func() (*Suite, error) { return load(gauntlet.Files(), nil) })

// Load reads a user's folder. Its tasks may use the built-in servers too.
func Load(folder fs.FS) (*Suite, error) {
	builtin, err := Builtin()
	if err != nil {
		return nil, err
	}
	return load(folder, builtin.Servers)
}

// In reports whether a folder holds tasks.
func In(folder fs.FS) bool { return len(taskFiles(folder)) > 0 }

// Task finds a task by its id.
func (s *Suite) Task(id string) (Task, bool) {
	i := slices.IndexFunc(s.Tasks, func(t Task) bool { return t.ID == id })
	if i < 0 {
		return Task{}, false
	}
	return s.Tasks[i], true
}

// With returns s with one server added or replaced.
func (s *Suite) With(server Server) *Suite {
	servers := maps.Clone(s.Servers)
	servers[server.Name] = server
	return &Suite{Tasks: s.Tasks, Servers: servers}
}

// Spec is the sandbox session that t runs in.
func (s *Suite) Spec(t Task) sandbox.Spec {
	spec := sandbox.Spec{Seed: t.ID, World: t.World}
	for _, name := range t.Servers {
		spec.Servers = append(spec.Servers, sandbox.Server{Name: name, Files: s.Servers[name].Files, Keys: s.Servers[name].Keys})
	}
	return spec
}

// Snapshot is the server's code as the source audit gets it.
func (s Server) Snapshot() (source.Snapshot, error) {
	folder := fstest.MapFS{}
	for name, text := range s.Files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return source.FromFS(s.Name, folder)
}

func load(folder fs.FS, known map[string]Server) (*Suite, error) {
	s := &Suite{Servers: map[string]Server{}}
	maps.Copy(s.Servers, known)
	if err := errors.Join(s.readServers(folder), s.readRegistry(folder)); err != nil {
		return nil, err
	}
	var problems []error
	where := map[string]string{}
	for _, name := range taskFiles(folder) {
		tasks, err := readTasks(folder, name)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", name, err))
		}
		for _, t := range tasks {
			err := t.prepare(s.Servers)
			if first, taken := where[t.ID]; err == nil && taken {
				err = fmt.Errorf("that task_id is also in %s", first)
			}
			if err != nil {
				problems = append(problems, fmt.Errorf("%s: task %q: %w", name, t.ID, err))
			}
			where[t.ID] = name
			s.Tasks = append(s.Tasks, t)
		}
	}
	slices.SortFunc(s.Tasks, func(a, b Task) int { return cmp.Compare(a.ID, b.ID) })
	return s, errors.Join(problems...)
}

func (s *Suite) readServers(folder fs.FS) error {
	entries, _ := fs.Glob(folder, "servers/*/"+sandbox.Entry) // the pattern is valid
	for _, entry := range entries {
		root := path.Dir(entry)
		server := Server{Name: path.Base(root), Files: map[string]string{}}
		if strings.Contains(server.Name, ".") {
			return fmt.Errorf("%s: a server's name cannot hold a dot", root)
		}
		err := fs.WalkDir(folder, root, func(name string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() || path.Ext(name) != ".star" {
				return err
			}
			data, err := readText(folder, name)
			server.Files[strings.TrimPrefix(name, root+"/")] = string(data)
			return err
		})
		if err != nil {
			return fmt.Errorf("read server %s: %w", server.Name, err)
		}
		s.Servers[server.Name] = server
	}
	return nil
}

func (s *Suite) readRegistry(folder fs.FS) error {
	var registry struct {
		Format  int      `yaml:"format"`
		Servers []Server `yaml:"servers"`
	}
	data, err := fs.ReadFile(folder, registryFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil {
		err = config.DecodeYAML(data, &registry)
	}
	if registry.Format > registryFormat {
		return fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", registryFile, registry.Format)
	} else if err != nil {
		return fmt.Errorf("%s: %w", registryFile, err)
	}
	for _, entry := range registry.Servers {
		if entry.Files = s.Servers[entry.Name].Files; entry.Files == nil {
			return fmt.Errorf("%s lists %q, but there is no servers/%s/%s", registryFile, entry.Name, entry.Name, sandbox.Entry)
		}
		s.Servers[entry.Name] = entry
	}
	return nil
}

// taskFiles are tasks.yaml and its like, and all such files under tasks/.
func taskFiles(folder fs.FS) (names []string) {
	roots, _ := fs.Glob(folder, "tasks*") // the pattern is valid
	for _, root := range roots {
		if strings.TrimSuffix(root, path.Ext(root)) != "tasks" {
			continue
		}
		_ = fs.WalkDir(folder, root, func(name string, _ fs.DirEntry, err error) error {
			listed := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
			if err != nil || (listed && !strings.HasPrefix(path.Base(name), ".")) {
				names = append(names, name) // reading it reports the error
			}
			return nil
		})
	}
	return names
}

// readTasks takes documents that each hold one task or a list of them.
func readTasks(folder fs.FS, name string) (tasks []Task, err error) {
	data, err := readText(folder, name)
	if err != nil {
		return nil, err
	}
	shapes, strict := yaml.NewDecoder(bytes.NewReader(data)), yaml.NewDecoder(bytes.NewReader(data))
	strict.KnownFields(true)
	for {
		var document yaml.Node
		if err := shapes.Decode(&document); errors.Is(err, io.EOF) {
			return tasks, nil
		} else if err != nil {
			return nil, err
		}
		list := make([]Task, 1)
		var into any = &list
		if document.Content[0].Kind == yaml.MappingNode {
			into = &list[0]
		}
		if err := strict.Decode(into); err != nil {
			return nil, errors.New(strings.NewReplacer("not found in type suite.", "is not a key of a ", "not found in type sandbox.", "is not a key of ").Replace(err.Error()))
		}
		tasks = append(tasks, list...)
	}
}

// readText gives the same text whichever editor or system saved it.
func readText(folder fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(folder, name)
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n")), err
}
