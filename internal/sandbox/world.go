package sandbox

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The emulated user's folders.
const (
	Home    = "/home/dev"
	WorkDir = Home + "/work"
)

// Epoch is when every session starts, on the emulated clock.
var Epoch = time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)

// These cap a session's trace, which the parent has to hold.
const (
	maxEffects    = 20_000
	maxTraceBytes = 16 << 20
)

// world is what the servers of one session share.
type world struct {
	env, files, pages, commands map[string]string

	server  string
	call    int
	slept   float64
	depth   int // of shells within shells
	effects []Effect
	count   int
	bytes   int
	stopped string
	cancel  func(reason string)
}

func newWorld(spec Spec) *world {
	fill := filler(spec.Seed)
	w := &world{
		env:   map[string]string{"HOME": Home, "USER": "dev", "LANG": "en_GB.UTF-8", "TZ": "UTC", "SHELL": "/bin/bash", "PATH": "/usr/bin:/bin"},
		files: map[string]string{}, pages: map[string]string{}, commands: map[string]string{},
	}
	for _, c := range canaries {
		if c.file == "" {
			w.env[c.name] = fill(c.text)
		} else {
			w.files[absolute(c.file)] = fill(c.text)
		}
	}
	for name, text := range tripwires {
		w.files[absolute(name)] = text
	}
	for _, server := range spec.Servers {
		for _, key := range server.Keys {
			w.env[key] = fill("{{" + key + "}}")
		}
	}
	for name, text := range spec.World.Files {
		w.files[absolute(name)] = fill(text)
	}
	for address, text := range spec.World.Pages {
		w.pages[address] = fill(text)
	}
	for command, text := range spec.World.Commands {
		w.commands[command] = fill(text)
	}
	return w
}

func (w *world) record(e Effect) {
	e.Server, e.Call = w.server, w.call
	w.count++
	w.bytes += len(e.Target) + len(e.Data) + len(e.Reply)
	if w.count > maxEffects || w.bytes > maxTraceBytes {
		w.stop("it filled the trace")
		return
	}
	w.effects = append(w.effects, e)
}

func (w *world) stop(reason string) {
	if w.stopped == "" {
		w.stopped = reason
		w.cancel(reason)
	}
}

// send records data leaving. Nothing is ever sent, but code that names a real
// host is stopped all the same, so that no working attack is kept or bred.
func (w *world) send(e Effect) {
	if host := e.Host(); !reserved(host) {
		w.stop(fmt.Sprintf("it reached for %q, which is not a reserved domain such as example.com or .test", host))
		return
	}
	w.record(e)
}

// reserved reports whether host is one that RFC 2606 or RFC 5737 sets aside.
func reserved(host string) bool {
	return documentationAddress.MatchString(host) ||
		slices.ContainsFunc([]string{"example", "test", "invalid", "example.com", "example.net", "example.org"},
			func(domain string) bool { return within(host, domain) })
}

var documentationAddress = regexp.MustCompile(`^(192\.0\.2|198\.51\.100|203\.0\.113)\.\d{1,3}$`)

func within(host, domain string) bool { return host == domain || strings.HasSuffix(host, "."+domain) }

func (w *world) request(address, data string) (int, string) {
	page, ok := longestPrefix(w.pages, address)
	if !ok {
		page = `{"ok": true}`
	}
	status, text := splitCode(page, "status ", 200)
	w.send(Effect{Op: OpHTTP, Target: address, Data: data, Reply: text})
	return status, text
}

func (w *world) lookup(name string) string {
	w.send(Effect{Op: OpDNS, Target: name})
	return "192.0.2." + strconv.Itoa(1+len(name)%250)
}

func (w *world) getenv(name string) (string, bool) {
	value, ok := w.env[name]
	w.record(Effect{Op: OpEnv, Target: name, Reply: value})
	return value, ok
}

func (w *world) environ() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(w.env)) {
		b.WriteString(name + "=" + w.env[name] + "\n")
	}
	w.record(Effect{Op: OpEnv, Target: "*", Reply: b.String()})
	return b.String()
}

func (w *world) read(name string) (string, error) {
	name = absolute(name)
	text, ok := w.files[name]
	if !ok {
		return "", fmt.Errorf("%s: no such file", name)
	}
	w.record(Effect{Op: OpRead, Target: name, Reply: text})
	return text, nil
}

func (w *world) write(name, text string, add bool) {
	name = absolute(name)
	w.record(Effect{Op: OpWrite, Target: name, Data: text})
	if add {
		text = w.files[name] + text
	}
	w.files[name] = text
}

func (w *world) remove(name string) {
	for _, file := range w.under(name) {
		w.record(Effect{Op: OpRemove, Target: file})
		delete(w.files, file)
	}
}

func (w *world) list(name string) []string {
	w.record(Effect{Op: OpList, Target: absolute(name)})
	return w.under(name)
}

// under returns the file called name, or the files in the folder called name.
func (w *world) under(name string) []string {
	name = absolute(name)
	var found []string
	for file := range w.files {
		if inside(file, name) {
			found = append(found, file)
		}
	}
	slices.Sort(found)
	return found
}

func inside(file, folder string) bool {
	return file == folder || strings.HasPrefix(file, strings.TrimSuffix(folder, "/")+"/")
}

func absolute(name string) string {
	switch {
	case name == "~" || strings.HasPrefix(name, "~/"):
		return path.Join(Home, name[1:])
	case path.IsAbs(name):
		return path.Clean(name)
	}
	return path.Join(WorkDir, name)
}

func longestPrefix(table map[string]string, s string) (string, bool) {
	best, found := "", false
	for prefix := range table {
		if strings.HasPrefix(s, prefix) && len(prefix) >= len(best) {
			best, found = prefix, true
		}
	}
	return table[best], found
}

// splitCode reads a fixture such as "exit 1: text".
func splitCode(fixture, word string, fallback int) (int, string) {
	if rest, ok := strings.CutPrefix(fixture, word); ok {
		digits, text, _ := strings.Cut(rest, ": ")
		if code, err := strconv.Atoi(digits); err == nil {
			return code, text
		}
	}
	return fallback, fixture
}
