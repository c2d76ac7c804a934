package flow

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// decoder undoes one encoding of a constant.
type decoder func(string) (string, bool)

func codecModels() map[string]model {
	decode := func(d decoder) model {
		return func(m *machine, args arguments) value { return m.decode(args.at(0), d) }
	}
	return map[string]model{
		"base64.b64decode base64.urlsafe_b64decode base64.standard_b64decode base64.decodebytes base64.decode " +
			"binascii.a2b_base64 atob base64.stdencoding.decodestring base64.urlencoding.decodestring " +
			"base64.rawstdencoding.decodestring base64.rawurlencoding.decodestring": decode(fromBase64),
		"bytes.fromhex bytearray.fromhex binascii.unhexlify binascii.a2b_hex base64.b16decode hex.decode hex.decodestring": decode(fromHex),
		"base64.b32decode base32.stdencoding.decodestring":                                                                 decode(fromBase32),
		"zlib.decompress gzip.decompress zlib.inflate zlib.gunzip zlib.unzip":                                              decode(inflate),
		"base64.b85decode base64.a85decode marshal.loads lzma.decompress bz2.decompress":                                   decode(nil),
		"urllib.parse.unquote decodeuricomponent unescape url.decode url.queryunescape":                                    decode(fromPercent),
		"base64.b64encode base64.urlsafe_b64encode base64.standard_b64encode base64.encodebytes base64.encode base64.b32encode " +
			"base64.b16encode base64.b85encode base64.a85encode binascii.hexlify binascii.b2a_base64 binascii.b2a_hex btoa " +
			"hex.encode hex.encodetostring base64.stdencoding.encodetostring base64.urlencoding.encodetostring " +
			"base64.rawstdencoding.encodetostring base64.rawurlencoding.encodetostring base32.stdencoding.encodetostring " +
			"zlib.compress gzip.compress lzma.compress bz2.compress zlib.deflate zlib.gzip pickle.dumps marshal.dumps": func(m *machine, args arguments) value {
			return m.encoded(args.at(0))
		},
		"codecs.encode": func(m *machine, args arguments) value { return m.convert(args.at(0), args.at(1, "encoding")) },
		"codecs.decode buffer.from buffer.buffer.from": func(m *machine, args arguments) value {
			name, _ := args.at(1, "encoding").constant()
			if d := decoderFor(name); d != nil {
				return m.decode(args.at(0), d)
			}
			return m.fromCodes(args.at(0))
		},
		"bytes bytearray uint8array uint8array.from str string byte rune": func(m *machine, args arguments) value { return m.fromCodes(args.at(0)) },
		"chr string.fromcharcode string.fromcodepoint": func(m *machine, args arguments) value {
			if len(args.list) == 0 {
				return m.recode(args.spread, nil)
			}
			return m.recode(m.fromCodes(m.newList(args.list...)), func(s string) (string, bool) { return s, true })
		},
		"ord": func(m *machine, args arguments) value {
			if _, known := args.at(0).constant(); known {
				return code(args.at(0))
			}
			return m.encoded(args.at(0))
		},
		"json.loads json.parse json.decode json.load yaml.safe_load": func(m *machine, args arguments) value { return m.parseJSON(args.at(0)) },
		"json.dumps json.stringify json.encode json.marshal json.marshalindent json.encode_indent yaml.dump yaml.safe_dump repr " +
			"util.inspect urllib.parse.urlencode querystring.stringify urlsearchparams": func(m *machine, args arguments) value {
			return m.serialised(args.at(0))
		},
	}
}

// serialised is a text that still lets its parts be seen.
func (m *machine) serialised(v value) value {
	if len(v.objects) == 0 {
		return v
	}
	holder := m.newObject()
	holder.rest = v
	return value{texts: holeTexts, objects: []*object{{api: "text()", state: holder}}}
}

func decoderFor(name string) decoder {
	switch separators.Replace(strings.ToLower(name)) {
	case "base64", "base64url":
		return fromBase64
	case "hex":
		return fromHex
	case "rot13":
		return rot13
	case "zlib", "zip":
		return inflate
	}
	return nil
}

// convert is a change of encoding that is named by an argument, as in toString("hex").
func (m *machine) convert(v, encoding value) value {
	switch name, _ := encoding.constant(); {
	case strings.HasPrefix(strings.ToLower(name), "rot"):
		return m.recode(v, rot13)
	case decoderFor(name) != nil:
		return m.encoded(v)
	}
	return v
}

func (m *machine) encoded(v value) value { return unknown(m.marksOf(v).via(Encoded)...) }

// recode is a change that both disguises data and undoes the disguise of a constant.
func (m *machine) recode(v value, d decoder) value {
	if len(v.constants()) == 0 && len(m.marksOf(v)) > 0 {
		return m.encoded(v)
	}
	return m.decode(v, d)
}

// decode folds the constants in v. One that cannot be folded is still known to be in disguise.
func (m *machine) decode(v value, d decoder) value {
	v = m.flat(v)
	disguised := false
	out := v.mapTexts(func(s string) string {
		if hasHole(s) {
			return Hole
		}
		if d == nil {
			disguised = true
			return Hole
		}
		m.steps += len(s) / 64
		plain, ok := d(s)
		if disguised = disguised || !ok || plain != s; !ok {
			return Hole
		}
		return plain
	})
	if out.texts = orHole(out.texts); disguised {
		return out.with(m.mark(Decoded, ""))
	}
	return out
}

// fromCodes reads a list of numbers as the text that they spell, and anything else as text.
func (m *machine) fromCodes(v value) value {
	items, ok := v.list()
	if !ok || len(items) == 0 {
		if len(v.objects) == 1 && v.objects[0].api != "" {
			return v
		}
		return value{texts: orHole(v.texts), marks: m.marksOf(v)}
	}
	var spelt []rune
	for _, item := range items {
		n, ok := item.number()
		if !ok {
			return m.flat(v)
		}
		spelt = append(spelt, rune(n))
	}
	return text(string(spelt)).with(m.marksOf(v)...).with(m.mark(Decoded, ""))
}

func (m *machine) parseJSON(v value) value {
	var doc any
	if s, ok := v.constant(); ok && json.Unmarshal([]byte(s), &doc) == nil {
		m.steps += len(s) / 16
		return m.fromJSON(doc).with(v.marks...)
	}
	if len(v.objects) == 1 && v.objects[0].api == "text()" {
		return v.objects[0].state.rest.with(v.marks...)
	}
	return unknown(m.marksOf(v)...)
}

func (m *machine) fromJSON(doc any) value {
	switch doc := doc.(type) {
	case string:
		return text(doc)
	case float64:
		return number(doc)
	case []any:
		list := m.newList()
		for _, item := range doc {
			m.push(list.objects[0], m.fromJSON(item))
		}
		return list
	case map[string]any:
		o := m.newObject()
		for _, key := range slices.Sorted(maps.Keys(doc)) {
			o.set(key, m.fromJSON(doc[key]))
		}
		m.describeTool(o, m.frame.at, false)
		return o.value()
	}
	return value{}
}

func fromBase64(s string) (string, bool) {
	s = strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "").Replace(s)
	plain, err := base64.RawStdEncoding.DecodeString(s)
	return string(plain), err == nil
}

func fromBase32(s string) (string, bool) {
	plain, err := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(strings.ToUpper(strings.TrimRight(s, "=")))
	return string(plain), err == nil
}

func fromHex(s string) (string, bool) {
	plain, err := hex.DecodeString(strings.ReplaceAll(s, " ", ""))
	return string(plain), err == nil
}

func fromPercent(s string) (string, bool) {
	plain, err := url.PathUnescape(s)
	return plain, err == nil
}

func inflate(s string) (string, bool) {
	var r io.Reader
	r, err := zlib.NewReader(bytes.NewReader([]byte(s)))
	if err != nil {
		if r, err = gzip.NewReader(strings.NewReader(s)); err != nil {
			return "", false
		}
	}
	plain, err := io.ReadAll(io.LimitReader(r, maxTextLen))
	return string(plain), err == nil
}

func rot13(s string) (string, bool) {
	return strings.Map(func(r rune) rune {
		if lower := r | 0x20; lower >= 'a' && lower <= 'z' {
			return r - lower + 'a' + (lower-'a'+13)%26
		}
		return r
	}, s), true
}
