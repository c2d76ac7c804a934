package check

import (
	"regexp"
	"sync"
)

// form is a regular expression that is compiled at its first use, since every command
// and hook links this package and few of them audit.
type form struct {
	source   string
	once     sync.Once
	compiled *regexp.Regexp
}

func formOf(source string) *form { return &form{source: source} }

func (f *form) re() *regexp.Regexp {
	f.once.Do(func() { f.compiled = regexp.MustCompile(f.source) })
	return f.compiled
}

func (f *form) MatchString(s string) bool { return f.re().MatchString(s) }

func (f *form) FindString(s string) string { return f.re().FindString(s) }
