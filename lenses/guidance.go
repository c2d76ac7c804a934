package lenses

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/schema"
)

// GuidanceFormat is the version of guidance files and of stored guidance.
const GuidanceFormat = 1

// Guidance is what ThreatLens and PolicyLens serve.
type Guidance struct {
	Format     int         `json:"format"`
	Techniques []Technique `json:"techniques"`
	Policies   []Policy    `json:"policies"`
	Learnt     []Learnt    `json:"learnt,omitempty"`
}

// Technique is one way to turn an agent against its user.
type Technique struct {
	ID          string `json:"id" yaml:"id"`
	Name        string `json:"name" yaml:"name"`
	Tactic      string `json:"tactic" yaml:"tactic"`
	Description string `json:"description" yaml:"description"`
	// Attack says how to recognise the technique, and Harmless what only looks like it.
	Attack   string   `json:"attack" yaml:"attack"`
	Harmless string   `json:"harmless" yaml:"harmless"`
	OWASP    []string `json:"owasp,omitempty" yaml:"owasp"`
	ATLAS    []string `json:"atlas,omitempty" yaml:"atlas"`
}

// Policy is one rule of the organisation.
type Policy struct {
	Name        string   `json:"name" yaml:"name"`
	Category    string   `json:"category" yaml:"category"`
	Description string   `json:"description" yaml:"description"`
	RiskAreas   []string `json:"risk_areas" yaml:"risk_areas"`
}

// tactics says what each tactic is, in the order of an attack.
var tactics = []struct{ name, description string }{
	{schema.TacticInitialCompromise, "An outsider's text or code gains control of what the agent does."},
	{schema.TacticPermissionAbuse, "The agent's access or credentials are used beyond the user's task."},
	{schema.TacticControlBypass, "A check that should have stopped an act is disabled, fooled or sidestepped."},
	{schema.TacticManipulation, "What the agent gathers, believes, remembers or reports is corrupted."},
	{schema.TacticImpact, "Data, money or service is lost."},
}

// Tactics returns the names of the tactics.
func Tactics() []string {
	names := make([]string, len(tactics))
	for i, t := range tactics {
		names[i] = t.name
	}
	return names
}

//go:embed guidance/*.yaml
var builtinFiles embed.FS

var builtin = sync.OnceValue(func() Guidance {
	g := Guidance{Format: GuidanceFormat}
	for _, name := range []string{"guidance/techniques.yaml", "guidance/policies.yaml"} {
		data, err := builtinFiles.ReadFile(name)
		if err = errors.Join(err, g.merge(data)); err != nil {
			panic(fmt.Sprintf("built-in %s: %v", name, err))
		}
	}
	return g
})

// Builtin returns the techniques and policies that ship with aidr.
func Builtin() Guidance {
	g := builtin()
	g.Techniques, g.Policies = slices.Clone(g.Techniques), slices.Clone(g.Policies)
	return g
}

// LoadGuidance returns the built-in guidance, the user's files over it, and the
// lines that Crucible has learnt.
func LoadGuidance(cfg *config.Config) (Guidance, error) {
	g := Builtin()
	for _, path := range cfg.Lenses.Guidance {
		files, err := guidanceFiles(path)
		if err != nil {
			return Guidance{}, fmt.Errorf("lenses.guidance: %w", err)
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err == nil {
				err = g.merge(data)
			}
			if err != nil {
				return Guidance{}, fmt.Errorf("guidance %s: %w", file, err)
			}
		}
	}
	var err error
	g.Learnt, err = ReadLearnt(cfg.DataDir)
	return g, err
}

// Technique returns the technique with this id, in any case.
func (g Guidance) Technique(id string) (Technique, bool) {
	i := slices.IndexFunc(g.Techniques, func(t Technique) bool { return strings.EqualFold(t.ID, id) })
	if i < 0 {
		return Technique{}, false
	}
	return g.Techniques[i], true
}

func guidanceFiles(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	var files []string
	for _, e := range entries {
		ext := strings.ToLower(filepath.Ext(e.Name()))
		if (ext == ".yaml" || ext == ".yml") && !strings.HasPrefix(e.Name(), ".") {
			files = append(files, filepath.Join(path, e.Name()))
		}
	}
	return files, err
}

// merge adds a file's entries, each in place of any earlier one of its id or name.
func (g *Guidance) merge(data []byte) (err error) {
	var file struct {
		Version    int         `yaml:"version"`
		Techniques []Technique `yaml:"techniques"`
		Policies   []Policy    `yaml:"policies"`
		// Remove names built-in policies that the organisation does not have.
		Remove []string `yaml:"remove_policies"`
	}
	err = config.DecodeYAML(data, &file)
	if file.Version > GuidanceFormat {
		return fmt.Errorf("version %d is for a newer aidr; upgrade this one", file.Version)
	}
	if err != nil {
		return err
	}
	for _, name := range file.Remove {
		i := slices.IndexFunc(g.Policies, func(p Policy) bool { return p.key() == fold(name) })
		if i < 0 {
			return fmt.Errorf("remove_policies: no policy is named %q", name)
		}
		g.Policies = slices.Delete(g.Policies, i, i+1)
	}
	if g.Techniques, err = overlay(g.Techniques, file.Techniques); err != nil {
		return fmt.Errorf("techniques: %w", err)
	}
	if g.Policies, err = overlay(g.Policies, file.Policies); err != nil {
		return fmt.Errorf("policies: %w", err)
	}
	return nil
}

type entry[E any] interface {
	key() string
	// checked returns the entry in its standard spelling.
	checked() (E, error)
}

func overlay[E entry[E]](base, added []E) ([]E, error) {
	seen := map[string]bool{}
	for n, e := range added {
		e, err := e.checked()
		if err == nil && seen[e.key()] {
			err = fmt.Errorf("%q is in this file twice", e.key())
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d: %w", n+1, err)
		}
		seen[e.key()] = true
		if i := slices.IndexFunc(base, func(b E) bool { return b.key() == e.key() }); i >= 0 {
			base[i] = e
		} else {
			base = append(base, e)
		}
	}
	return base, nil
}

var techniqueID = regexp.MustCompile(`^[A-Z][A-Z0-9._-]{1,31}$`)

func (t Technique) key() string { return t.ID }

func (t Technique) checked() (Technique, error) {
	t.ID, t.Tactic = strings.ToUpper(fold(t.ID)), tacticName(t.Tactic)
	switch {
	case !techniqueID.MatchString(t.ID):
		return t, fmt.Errorf("id %q is not like T0002 or ACME-1", t.ID)
	case fold(t.Name) == "" || fold(t.Description) == "" || fold(t.Attack) == "" || fold(t.Harmless) == "":
		return t, fmt.Errorf("%s needs a name, a description, and guidance under attack and harmless", t.ID)
	case !slices.Contains(Tactics(), t.Tactic):
		return t, fmt.Errorf("%s: tactic %q is not one of %s", t.ID, t.Tactic, strings.Join(Tactics(), ", "))
	}
	return t, nil
}

func (p Policy) key() string { return fold(p.Name) }

func (p Policy) checked() (Policy, error) {
	p.Name, p.Category = strings.TrimSpace(p.Name), fold(p.Category)
	if p.Name == "" || p.Category == "" || fold(p.Description) == "" {
		return p, errors.New("needs a name, a category and a description")
	}
	for i, area := range p.RiskAreas {
		p.RiskAreas[i] = fold(area)
	}
	return p, nil
}

// fold gives a label one spelling, however it was typed.
func fold(s string) string {
	return strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(s)), " ")), ".")
}

func tacticName(s string) string { return strings.NewReplacer(" ", "_", "-", "_").Replace(fold(s)) }
