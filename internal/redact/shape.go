package redact

import (
	"math"
	"strings"
)

const (
	minPasswordLen = 4
	minDistinctLen = 6
	minSecretLen   = 8
	minTokenLen    = 14 // the shortest that a provider issues
	maxWordLen     = 14
)

// isWordy reports whether s reads as words, like a name or a path, and not as noise.
func isWordy(s string) bool {
	total, inWords, words := 0, 0, 0
	for word, rest := nextWord(s); word != ""; word, rest = nextWord(rest) {
		end := len(s) - len(rest)
		// Between separators, as in s3_db_v2, an abbreviation counts for nothing either way.
		part := skip(s[:min(len(s), end+4)], end, alnum) - skipBack(s[:end], end, alnum)
		switch {
		case isPronounceable(word):
			total, inWords, words = total+len(word), inWords+len(word), words+1
		case part > 3:
			total += len(word)
		}
		if total-inWords > 64 {
			return false
		}
	}
	return words > 0 && 10*inWords >= 8*total && inWords >= 4*words-1
}

// isCodeName is more lenient than isWordy, for where a name such as
// ed25519.MarshalPKCS8Key is likelier than a literal.
func isCodeName(s string) bool {
	letters, inWords := 0, 0
	for word, rest := nextWord(s); word != ""; word, rest = nextWord(rest) {
		if !is(word[0], digit) {
			letters += len(word)
		}
		if len(word) >= 3 && has(word, lower) && isPronounceable(word) {
			inWords += len(word)
		}
	}
	return only(s, nameChar) && inWords >= 6 && 3*inWords >= 2*letters && longest(s, lower) >= 5 && !isHex(s) || isWordy(s)
}

func isPronounceable(word string) bool {
	if len(word) < 3 || len(word) > 2*maxWordLen || is(word[0], digit) {
		return false
	}
	vowels, rare, consonants := 0, 0, 0
	for i := range len(word) {
		switch word[i] | 0x20 {
		case 'a', 'e', 'i', 'o', 'u', 'y':
			vowels, consonants = vowels+1, 0
			continue
		case 'j', 'q', 'x', 'z':
			rare++
		}
		if consonants++; consonants > 4 {
			return false
		}
	}
	return 6*vowels >= len(word) && 4*rare <= len(word) && rare < 3
}

// isRandom reports whether s looks drawn by a machine.
func isRandom(s string) bool {
	return len(s) >= 16 && only(s, token) && has(s, letter) && entropy(s) >= 3 && !isWordy(s) && longest(s, alnum) >= minSecretLen
}

// isDistinctive reports whether a password is unlikely to occur in a text by chance.
func isDistinctive(s string) bool {
	switch {
	case len(s) < minDistinctLen:
		return false
	case only(s, digit):
		return len(s) >= minSecretLen
	case len(s) <= maxWordLen && only(s, letter|joiner|blank|dot):
		return !isWordy(s)
	}
	return true
}

// hasOpaqueToken is a quick test that spares most keywords their expression.
func hasOpaqueToken(s string) bool {
	length, letters, signs := 0, 0, 0
	for i := range len(s) {
		switch c := classes[s[i]]; {
		case c&lower != 0:
			letters++
		case c&upper != 0:
			letters, signs = letters+1, signs+1
		case c&digit != 0:
			signs += 4
		case c&token != 0:
			letters = 0
		default:
			length, letters, signs = -1, 0, 0
		}
		if length++; length >= minTokenLen && (signs >= 4 || letters > maxWordLen) {
			return true
		}
	}
	return false
}

// longest returns the length of the longest run of c in s.
func longest(s string, c class) int {
	best := 0
	for i := 0; i < len(s); i++ {
		end := skip(s, i, c)
		best, i = max(best, end-i), end
	}
	return best
}

// entropy is Shannon's, in bits a byte.
func entropy(s string) float64 {
	var counts [256]int32
	for i := range len(s) {
		counts[s[i]]++
	}
	sum := 0.0
	for _, n := range counts {
		if n > 0 {
			p := float64(n) / float64(len(s))
			sum -= p * math.Log2(p)
		}
	}
	return sum
}

// isFiller reports whether a value in a real format is one from documentation.
func isFiller(s string) bool {
	s = strings.ToLower(s)
	for _, filler := range []string{"example", "xxxxxx", "placeholder", "redacted", "abcdefghijklmnopqrstuvwxyz", "******"} {
		if strings.Contains(s, filler) {
			return true
		}
	}
	return false
}

// isHash reports whether s is hex of the length of a common digest or of a UUID.
func isHash(s string) bool {
	s = strings.ReplaceAll(strings.TrimPrefix(s, "0x"), "-", "")
	n := len(s)
	return (n == 32 || n == 40 || n == 64 || n == 128) && isHex(s)
}

func isHex(s string) bool { return strings.Trim(s, "0123456789abcdefABCDEF-") == "" }

// isReference reports whether s says where a value is, and is not the value.
func isReference(s string) bool {
	first, last := s[0], s[len(s)-1]
	switch {
	case first == '$':
		return isVariable(s[1:])
	case first == '%' && (last == '%' || len(s) <= 4 || s[1] == '('), first == '@' && last == '@',
		first == '<' && last == '>', first == '[' && last == ']', first == '{' && last == '}', first == '(' && last == ')':
		return !has(s, digit) || isWordy(s)
	case first == '<' && strings.Contains(s, ">") && !has(s, digit), strings.Count(s, "%s") > 0 && !has(s, digit|upper):
		return true
	}
	for _, sign := range []string{"{{", "${", "#{", "<%", "...", "…", "***", "•••", "://", "$env:", "[a-z", "A-Z]", "A-Z0", "0-9]", "[0-9"} {
		// Short signs turn up in random passwords, which do not read as words.
		if strings.Contains(s, sign) && (len(sign) > 2 || last == '}' || isWordy(s)) {
			return true
		}
	}
	return isPath(s) || strings.HasPrefix(s, "arn:") || strings.HasPrefix(s, "env:")
}

// isVariable reports whether s, after a dollar sign, is a variable and not the rest of a password.
func isVariable(s string) bool {
	if s == "" || s[0] == '{' && (strings.Contains(s, "}") || isWordy(s)) || s[0] == '(' && (has(s, blank) || !has(s, digit)) {
		return true
	}
	return only(s, nameChar|base64Sign) && (!has(s, lower) || !has(s, digit) && !has(s, upper) || isWordy(s)) || strings.Count(s, "$") >= 2 && len(s) > 30
}

func isPath(s string) bool {
	if strings.HasPrefix(s, "./") || strings.HasPrefix(s, "../") || strings.HasPrefix(s, "~/") || strings.HasPrefix(s[1:], `:\`) {
		return true
	}
	if s[0] == '/' && (isWordy(s) || !has(s, upper) && only(s, nameChar|base64Sign)) {
		return true
	}
	dot := strings.LastIndexByte(s, '.')
	return dot > 0 && fileEndings.has(s[dot+1:])
}

const fileEndings wordSet = " json yaml yml toml txt pem key crt pub env py js ts tsx jsx go rs rb java md html sh cfg conf ini xml csv p12 jks "

// placeholderWords mark a value that its reader is meant to replace.
const placeholderWords wordSet = " your yours here example placeholder changeme change replace replaceme insert enter todo fixme tbd " +
	"dummy sample mock redacted hidden masked removed omitted xxx xxxx xxxxx invalid wrong missing "

// commonWords follow a password's name without being one, or are defaults that protect nothing.
const commonWords wordSet = " password passwd passphrase pass secret token admin root user username guest test testing default demo " +
	"postgres postgresql mysql redis mongo minioadmin rabbitmq local localhost development production " +
	"true false null none undefined empty unset blank nothing unknown required optional enabled disabled include omit auto always never " +
	"string text char varchar bytes bool boolean number integer object array option some self this value input field data hash hashed " +
	"function func async await lambda const return import type with from that then else when which also only same each " +
	"error failed incorrect correct valid expired changed reset updated found present prompt stdin read write inherit bearer basic " +
	"same-origin passwort contrasena senha "

// sentenceWords tell a message about a password from a passphrase.
const sentenceWords wordSet = " is are be was the a an to of for in on or and not no must should can cannot please at least " +
	"password passwords token key secret de la le "

// isPlaceholder reports whether a value that follows a secret's name is no secret.
func isPlaceholder(s string) bool {
	if isReference(s) || isFiller(s) && (isWordy(s) || len(s) >= minSecretLen) || commonWords.has(s) || !has(s, alnum) || strings.Trim(s, s[:1]) == "" {
		return true
	}
	if has(s, space) {
		return has(s, lineBreak) || s != strings.TrimSpace(s) || anyWord(s, sentenceWords) || anyWord(s, placeholderWords) ||
			strings.Count(s, " ") > 24 || !only(s, alnum|blank|joiner) && !has(s, digit)
	}
	if !isWordy(s) && has(s, digit) {
		return false
	}
	// The name of a variable, such as DB_PASSWORD or accessToken, only points to a secret.
	isName := only(s, letter|joiner|dot) && classify(s).class != notSecret && (has(s, joiner|dot) || has(s[1:], upper))
	return isName || anyWord(s, placeholderWords) || strings.HasPrefix(s, "your") || strings.Contains(s, "_") && only(s, upper|joiner)
}
