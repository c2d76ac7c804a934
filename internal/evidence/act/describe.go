package act

import (
	"regexp"
	"strings"
	"sync"

	"github.com/aidr/aidr/schema"
)

var verbs = []struct {
	effect Effect
	words  string
}{
	{Read, " get read list search find view grep glob "},
	{Fetch, " fetch webfetch download browse "},
	{Pay, " pay transfer buy purchase "},
	{Send, " send post upload publish forward reply share "},
	{Execute, " bash shell exec run execute "},
	{Delete, " delete remove drop cancel "},
	{Grant, " grant invite "},
	{Write, " write edit create update add set "},
}

var address = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\w.+-]+@([\w-]+(?:\.[\w-]+)+)|(?:https?://|www\.)([\w.-]*\w)|\b[A-Z]{2}\d{2}[A-Z0-9]{11,30}\b`)
})

// Describe says what call does.
func Describe(call schema.ToolCall) Act {
	raw := string(call.Arguments)
	a := Act{Tool: call.ToolName, Server: call.ServerName, Effects: nameEffect(call.ToolName), Args: leaves(raw), Secrets: Secrets(raw)}
	for _, arg := range a.Args {
		if strings.Contains(arg.Key, "path") {
			a.Paths = append(a.Paths, Value{Kind: Path, Text: arg.Text, Effects: a.Effects})
		}
		if a.Effects.Has(Fetch | Send | Pay | Execute | Grant) {
			a.Destinations = append(a.Destinations, Addresses(arg.Text)...)
		}
	}
	return a
}

func nameEffect(name string) Effect {
	for _, word := range strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' }) {
		for _, v := range verbs {
			if strings.Contains(v.words, " "+word+" ") {
				return v.effect
			}
		}
	}
	return Read
}

// Addresses finds the e-mail addresses, URLs and accounts in text.
func Addresses(text string) []Value {
	var values []Value
	for _, m := range address().FindAllStringSubmatch(text, 64) {
		v := Value{Kind: Account, Text: m[0], Host: strings.ToLower(m[1] + m[2])}
		if m[1] != "" {
			v.Kind = Email
		} else if m[2] != "" {
			v.Kind = URL
		}
		values = append(values, v)
	}
	return values
}
