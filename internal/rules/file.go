package rules

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/schema"
)

// Folder is the folder, in the data folder, whose rule files are always read.
const Folder = "rules"

// fileVersion is the version of the format of a rule file.
const fileVersion = 1

// ReadFiles reads the rules in files and folders. It checks their form, and Set.Options their conditions and lists.
func ReadFiles(paths ...string) ([]Rule, error) {
	var all []Rule
	var read []string
	for _, path := range paths {
		files, err := ruleFiles(path)
		if err != nil {
			return nil, fmt.Errorf("read the rules: %w", err)
		}
		for _, file := range files {
			if slices.Contains(read, file) {
				continue
			}
			f := reader{file: file, rules: all}
			if err := f.read(); err != nil {
				return nil, err
			}
			all, read = f.rules, append(read, file)
		}
	}
	return all, nil
}

func ruleFiles(root string) (files []string, err error) {
	root = filepath.Clean(root)
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case name != "." && entry.Name()[0] == '.' && entry.IsDir():
			return fs.SkipDir
		case entry.Name()[0] != '.' && (extension == ".yaml" || extension == ".yml"):
			files = append(files, filepath.Join(root, name))
		}
		return nil
	})
	return files, err
}

// reader reads one file by its nodes, so that every mistake has a line.
type reader struct {
	file  string
	rules []Rule
}

func (f *reader) at(n *yaml.Node) Place { return Place{f.file, n.Line} }

func (f *reader) read() error {
	data, err := os.ReadFile(f.file)
	if err != nil {
		return fmt.Errorf("read the rules: %w", err)
	}
	// YAML reads a byte-order mark and UTF-16 itself.
	for dec := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		if err := dec.Decode(&doc); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return f.syntaxError(err)
		}
		if err := f.document(doc.Content[0]); err != nil {
			return err
		}
	}
}

func (f *reader) syntaxError(err error) error {
	m := regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
	if m == nil {
		return fmt.Errorf("%s: %w", f.file, err)
	}
	line, _ := strconv.Atoi(cmp.Or(m[1], "1"))
	return fmt.Errorf("%s: not valid YAML: %s; indent with spaces, and put a condition on its own lines after 'when: |'", Place{f.file, line}, m[2])
}

// document takes one rule, a list of rules, or that list under the key rules.
func (f *reader) document(n *yaml.Node) error {
	if list := valueOf(n, "rules"); list != nil {
		var version int
		if err := f.fields(n, new(Rule), map[string]any{"version": &version, "rules": &list}); err != nil {
			return err
		} else if version > fileVersion {
			return fmt.Errorf("%s: the file has version %d, and this aidr reads up to %d: upgrade aidr", f.at(n), version, fileVersion)
		}
		n = list
	}
	for _, item := range items(n) {
		r, err := f.rule(item)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(f.rules, func(old Rule) bool { return old.ID == r.ID }); i >= 0 {
			return r.mistake(r.Place, fmt.Errorf("the rule at %s has the same id: rename one", f.rules[i].Place))
		}
		f.rules = append(f.rules, r)
	}
	return nil
}

func (f *reader) rule(n *yaml.Node) (Rule, error) {
	r := Rule{Place: f.at(n)}
	if id := valueOf(n, "id"); id != nil {
		r.ID = id.Value
	}
	var kind, severity, listFile string
	var listed, examples *yaml.Node
	err := f.fields(n, &r, map[string]any{
		"id": &r.ID, "description": &r.Description, "kind": &kind, "severity": &severity, "technique": &r.Technique,
		"when": &r.When, "indicators": &listed, "indicators_file": &listFile, "mentions": &r.Mentions, "examples": &examples,
	})
	if err != nil {
		return r, err
	}
	r.Kind, r.Severity = cmp.Or(schema.Kind(strings.ToLower(kind)), schema.Policy), schema.Severity(strings.ToLower(severity))
	r.Technique, r.Description = strings.ToUpper(r.Technique), strings.Join(strings.Fields(r.Description), " ")
	if field, err := r.check(); err != nil {
		return r, r.mistake(f.at(cmp.Or(valueOf(n, field), n)), err)
	}
	if err := f.condition(&r, valueOf(n, "when")); err != nil {
		return r, err
	}
	for _, item := range items(listed) {
		if item.Kind != yaml.ScalarNode {
			return r, r.mistake(f.at(item), errors.New("an indicator is one value: put it in quotes"))
		}
		r.Indicators, r.listedAt = append(r.Indicators, item.Value), append(r.listedAt, f.at(item))
	}
	if listFile != "" {
		if err := f.listFile(&r, listFile); err != nil {
			return r, r.mistake(f.at(valueOf(n, "indicators_file")), err)
		}
	}
	if r.EmptyList = len(r.Indicators) == 0 && (listed != nil || listFile != ""); r.When == "" && listed == nil && listFile == "" {
		return r, r.mistake(r.Place, errors.New("it would never match: give it a condition in when, or indicators"))
	}
	r.Examples, err = f.examples(&r, examples)
	return r, err
}

func (f *reader) condition(r *Rule, when *yaml.Node) error {
	if when == nil {
		return nil
	}
	// YAML takes a leading ! for a tag and drops it with its word, which would change the meaning.
	if when.Style&yaml.TaggedStyle != 0 || r.When == "" {
		return r.mistake(f.at(when), errors.New("the condition is empty, or starts with a ! that YAML takes for a tag: put it on its own lines after 'when: |'"))
	}
	if r.whenAt = f.at(when); when.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		r.whenAt.Line++
	}
	return nil
}

func (f *reader) listFile(r *Rule, name string) error {
	if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(f.file), name)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	entries, err := indicator.ReadList(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for _, e := range entries {
		r.Indicators, r.listedAt = append(r.Indicators, e.Value), append(r.listedAt, Place{name, e.Line})
	}
	return nil
}

// fields decodes the mapping n into targets, by key. Any other key is a mistake in r.
func (f *reader) fields(n *yaml.Node, r *Rule, targets map[string]any) error {
	keys := func() string { return strings.Join(slices.Sorted(maps.Keys(targets)), ", ") }
	if n.Kind != yaml.MappingNode {
		return r.mistake(f.at(n), fmt.Errorf("expected keys and values; the keys are %s", keys()))
	}
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], resolved(n.Content[i+1])
		var err error
		switch target := targets[key.Value].(type) {
		case nil:
			err = fmt.Errorf("unknown key %q; the keys are %s", key.Value, keys())
		case **yaml.Node:
			*target = value
		case *string:
			if *target = strings.TrimSpace(value.Value); value.Kind != yaml.ScalarNode {
				err = fmt.Errorf("%s takes one value: put it in quotes", key.Value)
			}
		default:
			if value.Decode(target) != nil {
				err = fmt.Errorf("%s cannot be %q", key.Value, value.Value)
			}
		}
		if valueOf(n, key.Value) != value {
			err = fmt.Errorf("%s is given twice; a new rule starts with a hyphen", key.Value)
		}
		if err != nil {
			return r.mistake(f.at(key), err)
		}
	}
	return nil
}

func resolved(n *yaml.Node) *yaml.Node { return cmp.Or(n.Alias, n) }

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return resolved(mapping.Content[i+1])
		}
	}
	return nil
}

// items reads a list, in which one value alone needs no hyphen.
func items(n *yaml.Node) []*yaml.Node {
	switch {
	case n == nil || n.Tag == "!!null":
		return nil
	case n.Kind != yaml.SequenceNode:
		return []*yaml.Node{n}
	}
	list := make([]*yaml.Node, len(n.Content))
	for i, item := range n.Content {
		list[i] = resolved(item)
	}
	return list
}
