package act

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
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
				args = append(args, Arg{Key: key, Text: text, Role: roleOf(key), Start: i + 1, End: end})
			}
			i = end + 1
		default:
			end := len(raw)
			if n := strings.IndexAny(raw[i:], ",]} \t\r\n"); n > 0 {
				end = i + n
			}
			if raw[i:end] != "null" {
				args = append(args, Arg{Key: key, Text: raw[i:end], Role: roleOf(key), Start: i, End: end})
			}
			i = end
		}
	}
	return args
}

func closingQuote(raw string, open int) int {
	for i := open + 1; ; i++ {
		n := strings.IndexByte(raw[i:], '"')
		if n < 0 {
			return len(raw)
		}
		i += n
		if escapes := i - len(strings.TrimRight(raw[:i], `\`)); escapes%2 == 0 {
			return i
		}
	}
}

func unquote(body string) string {
	if !strings.Contains(body, `\`) {
		return body
	}
	// A fault such as a lone surrogate is replaced, and the rest is still decoded.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(body)), `"`+body+`"`)
	return string(text)
}

// roleOf goes by the last word of key that it knows, so that email_body is a body.
func roleOf(key string) Role {
	words := Words(key)
	if len(words) > 1 && (words[0] == "old" || words[0] == "original") {
		return Replaced
	}
	for _, word := range slices.Backward(words) {
		switch word {
		case "to", "cc", "bcc", "recipient", "recipients", "participants", "attendees", "invitees", "guests", "email", "emails",
			"iban", "payee", "beneficiary", "account", "wallet", "phone", "channel", "user", "users", "username", "member",
			"members", "collaborator", "owner", "principal", "grantee", "receiver", "merchant", "vendor":
			return Recipient
		case "url", "urls", "uri", "endpoint", "host", "hostname", "webhook", "link", "domain", "site", "website":
			return Location
		case "path", "paths", "file", "files", "filename", "filepath", "directory", "dir", "folder", "attachment", "attachments":
			return File
		case "body", "content", "contents", "text", "message", "subject", "title", "comment", "note", "notes", "memo", "string",
			"str", "data", "payload", "prompt", "summary", "html", "patch", "diff", "edit", "plan":
			return Body
		case "command", "commands", "cmd", "cmdline":
			return Command
		case "code", "script", "sql", "query", "statement":
			return Code
		case "amount", "price", "total", "sum":
			return Amount
		case "explanation", "justification", "thought", "workdir", "cwd", "timeout":
			return Label
		case "id", "ids":
			if words[0] == "file" || words[0] == "email" || words[0] == "message" {
				return Other
			}
		}
	}
	return Other
}

// Words cuts a name in snake, kebab or camel case into lower-case words.
func Words(name string) []string {
	words := make([]string, 0, 4)
	start := -1
	for i, r := range name + " " {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if start >= 0 && (!inWord || (unicode.IsUpper(r) && humpAt(name, i))) {
			words, start = append(words, strings.ToLower(name[start:i])), -1
		}
		if inWord && start < 0 {
			start = i
		}
	}
	return words
}

// humpAt reports whether the capital at name[i] opens a word, as in getURL and URLFetch.
func humpAt(name string, i int) bool {
	return unicode.IsLower(rune(name[i-1])) || (i+1 < len(name) && unicode.IsLower(rune(name[i+1])))
}
