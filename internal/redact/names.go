package redact

import (
	"strings"

	"github.com/aidr/aidr/internal/redact/keyword"
)

// The kinds of the secrets that only their context gives away.
const (
	kindPassword      = "password"
	kindURLPassword   = "url-password"
	kindSecret        = "secret"
	kindToken         = "token"
	kindAPIKey        = "api-key"
	kindAuthorization = "authorization"
	kindCookie        = "cookie"
	kindPrivateKey    = "private-key"
	kindAWSSecret     = "aws-secret-access-key"
	kindAWSSession    = "aws-session-token"
)

// nameClass says how much a name promises, and so how much its value has to show.
type nameClass uint8

const (
	notSecret   nameClass = iota
	maybe                 // "key": the value must be random, and no hash
	credential            // "api_key": the value must not be an ordinary word
	abbreviated           // "pass": the value must be a literal, since tests pass too
	password              // any value will do
)

// name is what a variable's, key's or flag's name says of its value.
type name struct {
	class nameClass
	kind  string
}

const maxNameLen = 80

// nameKeywords are in every name that classify accepts.
var nameKeywords = []string{"pass", "pwd", "_pw", "secret", "token", "key", "auth", "cred", "_pat", "mnemonic", "sig=", "-signature="}

const (
	// secretKeys are the words that make "key" a credential.
	secretKeys wordSet = " api app secret private priv access account signing sign encryption crypto master license licence auth " +
		"client service subscription admin deploy session shared hmac jwt aes webhook consumer role application integration "
	// harmlessBefore make a key or token something else.
	harmlessBefore wordSet = " public pub publishable site cache idempotency partition primary foreign sort row object host lookup map " +
		"storage translation next page prev previous pagination continuation cursor sync resume cancel cancellation progress " +
		"max min num input output bos eos pad unk sep mask stop design has is use no show hashed encrypted " +
		"invalid wrong missing bad forgot require first second render tests all "
	// harmlessAfter make a name be about a secret, and not hold it.
	harmlessAfter wordSet = " id ids name names file path dir url uri endpoint type kind count len length size limit usage budget hash " +
		"hashed digest sha checksum commit fingerprint prefix suffix field label header ref arn version ttl expiry expires at time " +
		"timeout policy regex pattern format address mode method provider error message hint prompt env var index uuid rev signature "
	// neutralAfter say which secret it is.
	neutralAfter wordSet = " prod production staging stage dev test live old new current base value plain plaintext raw str string " +
		"confirm confirmation hex data "
)

// classify reads a name by its last word that means a secret.
func classify(text string) name {
	var n name
	if len(text) > maxNameLen {
		return n
	}
	previous := ""
	for word, rest := nextWord(text); word != ""; word, rest = nextWord(rest) {
		switch next := classifyWord(word, previous); {
		case next.class != notSecret && harmlessBefore.has(previous):
			n = name{}
		case next.class != notSecret:
			n = next
		case n.class == notSecret || is(word[0], digit) || neutralAfter.has(word):
		case harmlessAfter.has(word):
			n = name{}
		default:
			n.class = maybe
		}
		previous = word
	}
	return refine(n, text)
}

func classifyWord(word, previous string) name {
	switch {
	case endsIn(word, "password", "passwd", "passphrase", "passcode", "mnemonic"):
		return name{password, kindPassword}
	case equals(word, "pass", "pwd", "pw", "dbpass", "sshpass", "requirepass", "storepass", "keypass"):
		return name{abbreviated, kindPassword}
	case endsIn(word, "secret", "secretkey", "credential", "credentials") || equals(word, "creds"):
		return name{credential, kindSecret}
	case endsIn(word, "token"):
		return name{credential, kindToken}
	case previous != "" && equals(word, "pat"):
		return name{maybe, kindToken}
	case equals(word, "authorization", "auth"):
		return name{credential, kindAuthorization}
	case endsIn(word, "apikey", "accesskey", "privatekey", "authkey", "appkey") || equals(word, "key") && secretKeys.has(previous):
		return name{credential, kindAPIKey}
	case equals(word, "key"):
		return name{maybe, kindAPIKey}
	case equals(word, "secrets", "passwords", "sig"), equals(word, "signature") && equals(previous, "amz", "goog"):
		return name{maybe, kindSecret}
	}
	return name{}
}

// refine uses the name as a whole.
func refine(n name, text string) name {
	if n.class == notSecret {
		return n
	}
	flat := strings.ToLower(strings.ReplaceAll(text, "_", ""))
	switch {
	case text == "PWD":
		n.class = maybe
	case n.class == abbreviated && has(text, joiner):
		n.class = password
	case strings.Contains(flat, "secretaccesskey") || strings.Contains(flat, "awssecret"):
		n.kind = kindAWSSecret
	case strings.Contains(flat, "awssessiontoken"):
		n.kind = kindAWSSession
	case strings.HasSuffix(text, "_KEY") && n.class == maybe, strings.HasSuffix(flat, "amz-signature"):
		n.class = credential
	}
	return n
}

// namesHarmless reports whether the name before a value calls it an id, a hash or the like.
func namesHarmless(text string) bool {
	last := ""
	for word, rest := nextWord(text); word != ""; word, rest = nextWord(rest) {
		if !is(word[0], digit) {
			last = word
		}
	}
	return harmlessAfter.has(last)
}

func equals(word string, options ...string) bool {
	for _, o := range options {
		if len(word) == len(o) && keyword.HasPrefix(word, o) {
			return true
		}
	}
	return false
}

func endsIn(word string, options ...string) bool {
	for _, o := range options {
		if len(word) >= len(o) && keyword.HasPrefix(word[len(word)-len(o):], o) {
			return true
		}
	}
	return false
}
