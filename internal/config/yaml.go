package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"gopkg.in/yaml.v3"
)

// The decoder's messages name Go types, which mean nothing to a user.
var plainWords = []struct {
	from *regexp.Regexp
	to   string
}{
	{regexp.MustCompile(`field (.+) not found in type \S+`), `unknown key "$1"`},
	{regexp.MustCompile("cannot unmarshal !!\\w+ `(.*)` into time.Duration"), `"$1" is not a duration: write it like 90s, 15m or 24h`},
	{regexp.MustCompile("cannot unmarshal !!\\w+ `(.*)` into bool"), `"$1" is not true or false`},
	{regexp.MustCompile("cannot unmarshal !!\\w+ `(.*)` into (?:u?int|float)\\d*$"), `"$1" is not a plain number`},
	{regexp.MustCompile(`cannot unmarshal .* into \[\]\S+`), `expected a list, such as [a, b]`},
	{regexp.MustCompile(`cannot unmarshal .* into string`), `expected one value`},
	{regexp.MustCompile(`cannot unmarshal .* into \S+`), `expected keys and values`},
}

// DecodeYAML reads one YAML or JSON document into v. An unknown key is an error
// that gives its line.
func DecodeYAML(data []byte, v any) error {
	dec := yaml.NewDecoder(bytes.NewReader(data))
	dec.KnownFields(true)
	err := dec.Decode(v)
	var mistakes *yaml.TypeError
	var date *time.ParseError
	switch {
	case errors.As(err, &date):
		return fmt.Errorf("%q is not a date: write it like 2030-01-31", date.Value)
	case errors.Is(err, io.EOF):
		return nil
	case errors.As(err, &mistakes):
		for i := range mistakes.Errors {
			for _, w := range plainWords {
				mistakes.Errors[i] = w.from.ReplaceAllString(mistakes.Errors[i], w.to)
			}
		}
		return errors.New(strings.Join(mistakes.Errors, "; "))
	case err != nil:
		return errors.New(strings.TrimPrefix(err.Error(), "yaml: ") + syntaxHint(data))
	}
	var more any
	if err := dec.Decode(&more); more != nil || (err != nil && !errors.Is(err, io.EOF)) {
		return errors.New("more than one document: remove the --- line between them")
	}
	return nil
}

// slips are what pasting or an editor leaves in a file, and the parser's errors do not name.
var slips = []struct {
	form *regexp.Regexp
	hint string
}{
	{regexp.MustCompile("(?m)^```"), "is a Markdown fence: remove it"},
	{regexp.MustCompile(`(?m)^ *\t`), "is indented with a tab: use spaces"},
	{regexp.MustCompile(`(?m)(?:^ *-?|:)\x{A0}`), "has a no-break space: type a plain one"},
}

func syntaxHint(data []byte) string {
	for _, slip := range slips {
		if at := slip.form.FindIndex(data); at != nil {
			return fmt.Sprintf("; line %d %s", 1+bytes.Count(data[:at[0]], []byte("\n")), slip.hint)
		}
	}
	return ""
}
