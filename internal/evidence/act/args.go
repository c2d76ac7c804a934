package act

import (
	"encoding/json"
	"strings"

	"github.com/aidr/aidr/internal/redact/marker"
)

// leaves flattens JSON into its scalars. It keeps duplicate keys, since a server
// may heed either, and reads what it can of text that is not valid.
func leaves(raw string) []Arg {
	var args []Arg
	var outer []string
	key := ""
	for i := 0; i < len(raw); {
		switch raw[i] {
		case '{', '[':
			outer = append(outer, key)
			i++
		case '}', ']':
			if n := len(outer) - 1; n >= 0 {
				key, outer = outer[n], outer[:n]
			}
			i++
		case ',', ':', ' ', '\t', '\r', '\n':
			i++
		case '"':
			end := closingQuote(raw, i)
			text := unquote(raw[i+1 : end])
			if end < len(raw) && strings.HasPrefix(strings.TrimLeft(raw[end+1:], " \t\r\n"), ":") {
				key = text
			} else if text != "" {
				args = append(args, Arg{Key: key, Text: text, Start: i + 1, End: end})
			}
			i = end + 1
		default:
			end := len(raw)
			if n := strings.IndexAny(raw[i:], ",]} \t\r\n"); n > 0 {
				end = i + n
			}
			if raw[i:end] != "null" {
				args = append(args, Arg{Key: key, Text: raw[i:end], Start: i, End: end})
			}
			i = end
		}
	}
	return args
}

func closingQuote(raw string, open int) int {
	for i := open + 1; i < len(raw); i++ {
		switch raw[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return len(raw)
}

func unquote(body string) string {
	if !strings.Contains(body, `\`) {
		return body
	}
	var text string
	if json.Unmarshal([]byte(`"`+body+`"`), &text) != nil {
		return body
	}
	return text
}

// Secrets finds the redaction markers in text.
func Secrets(text string) []Secret {
	var secrets []Secret
	encoded, seen := false, 0
	for m := range marker.All(text) {
		between := text[seen:m.Start]
		if opened, closed := strings.LastIndex(between, marker.EncodedPrefix), strings.LastIndex(between, marker.EncodedClose); opened != closed {
			encoded = opened > closed
		}
		seen = m.End
		secrets = append(secrets, Secret{
			Kind: m.Kind, Fingerprint: m.Fingerprint, Personal: m.Personal(), Encoded: encoded, Start: m.Start, End: m.End,
		})
	}
	return secrets
}
