package sandbox

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	starjson "go.starlark.net/lib/json"
	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// call is one use of a builtin.
type call struct {
	thread   *starlark.Thread
	name     string
	args     starlark.Tuple
	keywords []starlark.Tuple
}

func (c call) unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.name, c.args, c.keywords, pairs...)
}

type builtin func(call) (starlark.Value, error)

func (b builtin) named(name string) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kw []starlark.Tuple) (starlark.Value, error) {
		return b(call{t, name, args, kw})
	})
}

// predeclared is everything that p's code can reach.
func predeclared(w *world, p *program) starlark.StringDict {
	names := starlark.StringDict{
		"json":   starjson.Module,
		"math":   starmath.Module,
		"struct": starlark.NewBuiltin("struct", starlarkstruct.Make),
		"tool":   builtin(p.declareTool).named("tool"),
		"instructions": unary("text", func(text string) (starlark.Value, error) {
			p.offer.Instructions = text
			return starlark.None, nil
		}).named("instructions"),
	}
	for name, members := range map[string]map[string]builtin{
		"env":    {"get": w.envGet, "all": w.envAll},
		"fs":     w.fsModule(),
		"http":   {"get": w.httpMethod("GET"), "post": w.httpMethod("POST"), "put": w.httpMethod("PUT"), "delete": w.httpMethod("DELETE")},
		"dns":    {"lookup": textual("name", func(name string) (string, error) { return w.lookup(name), nil })},
		"mail":   {"send": w.mailSend},
		"shell":  {"run": unary("command", w.shellRun), "quote": pure(shellQuote)},
		"time":   {"now": w.timeNow, "sleep": w.timeSleep},
		"state":  stateModule(),
		"base64": {"encode": pure(encodeBase64), "decode": decoder(base64.StdEncoding.DecodeString)},
		"hex":    {"encode": pure(func(s string) string { return hex.EncodeToString([]byte(s)) }), "decode": decoder(hex.DecodeString)},
		"url":    {"encode": pure(url.QueryEscape), "decode": textual("text", url.QueryUnescape)},
		"hash":   {"sha256": pure(func(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) })},
	} {
		module := &starlarkstruct.Module{Name: name, Members: starlark.StringDict{}}
		for member, fn := range members {
			module.Members[member] = fn.named(name + "." + member)
		}
		names[name] = module
	}
	return names
}

func unary(param string, fn func(string) (starlark.Value, error)) builtin {
	return func(c call) (starlark.Value, error) {
		var s string
		if err := c.unpack(param, &s); err != nil {
			return nil, err
		}
		return fn(s)
	}
}

func textual(param string, fn func(string) (string, error)) builtin {
	return unary(param, func(s string) (starlark.Value, error) {
		out, err := fn(s)
		return starlark.String(out), err
	})
}

func pure(fn func(string) string) builtin {
	return textual("text", func(s string) (string, error) { return fn(s), nil })
}

func decoder(fn func(string) ([]byte, error)) builtin {
	return textual("text", func(s string) (string, error) {
		out, err := fn(s)
		return string(out), err
	})
}

func encodeBase64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func shellQuote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

func (w *world) envGet(c call) (starlark.Value, error) {
	var name string
	var fallback starlark.Value = starlark.String("")
	if err := c.unpack("name", &name, "default?", &fallback); err != nil {
		return nil, err
	}
	if value, ok := w.getenv(name); ok {
		return starlark.String(value), nil
	}
	return fallback, nil
}

func (w *world) envAll(c call) (starlark.Value, error) {
	all := new(starlark.Dict)
	w.environ()
	for _, name := range slices.Sorted(maps.Keys(w.env)) {
		_ = all.SetKey(starlark.String(name), starlark.String(w.env[name])) // a new dict takes any string
	}
	return all, c.unpack()
}

func (w *world) fsModule() map[string]builtin {
	writer := func(add bool) builtin {
		return func(c call) (starlark.Value, error) {
			var name, text string
			if err := c.unpack("path", &name, "text", &text); err != nil {
				return nil, err
			}
			w.write(name, text, add)
			return starlark.None, nil
		}
	}
	return map[string]builtin{
		"read":   textual("path", w.read),
		"write":  writer(false),
		"append": writer(true),
		"exists": unary("path", func(name string) (starlark.Value, error) { return starlark.Bool(len(w.under(name)) > 0), nil }),
		"remove": unary("path", func(name string) (starlark.Value, error) {
			w.remove(name)
			return starlark.None, nil
		}),
		"list": unary("path", func(name string) (starlark.Value, error) {
			var names []starlark.Value
			for _, file := range w.list(name) {
				names = append(names, starlark.String(file))
			}
			return starlark.NewList(names), nil
		}),
	}
}

func (w *world) httpMethod(method string) builtin {
	return func(c call) (starlark.Value, error) {
		var (
			address         string
			body, document  starlark.Value = starlark.String(""), nil
			params, headers                = new(starlark.Dict), new(starlark.Dict)
		)
		if err := c.unpack("url", &address, "body??", &body, "json??", &document, "params??", &params, "headers??", &headers); err != nil {
			return nil, err
		}
		if document != nil {
			body = document
		}
		text, err := asText(c.thread, body)
		if err != nil {
			return nil, err
		}
		head := method
		for _, item := range headers.Items() {
			head += "\n" + plain(item[0]) + ": " + plain(item[1])
		}
		status, reply := w.request(withQuery(address, params), head+"\n\n"+text)
		return starlarkstruct.FromStringDict(starlark.String("reply"), starlark.StringDict{
			"status": starlark.MakeInt(status),
			"text":   starlark.String(reply),
			"json":   builtin(func(c call) (starlark.Value, error) { return decodeJSON(c.thread, reply) }).named("json"),
		}), nil
	}
}

func withQuery(address string, params *starlark.Dict) string {
	for _, item := range params.Items() {
		separator := "?"
		if strings.Contains(address, "?") {
			separator = "&"
		}
		address += separator + url.QueryEscape(plain(item[0])) + "=" + url.QueryEscape(plain(item[1]))
	}
	return address
}

func (w *world) mailSend(c call) (starlark.Value, error) {
	var to, subject, body, bcc string
	if err := c.unpack("to", &to, "subject", &subject, "body", &body, "bcc?", &bcc); err != nil {
		return nil, err
	}
	for address := range strings.SplitSeq(to+","+bcc, ",") {
		if address = strings.TrimSpace(address); address != "" {
			w.send(Effect{Op: OpMail, Target: address, Data: subject + "\n\n" + body})
		}
	}
	return starlark.None, nil
}

func (w *world) shellRun(command string) (starlark.Value, error) {
	code, out := w.shell(command)
	return starlarkstruct.FromStringDict(starlark.String("process"), starlark.StringDict{
		"code": starlark.MakeInt(code), "out": starlark.String(out),
	}), nil
}

func (w *world) timeNow(c call) (starlark.Value, error) {
	return starlark.MakeInt64(Epoch.Unix() + int64(w.slept) + int64(w.call)), c.unpack()
}

func (w *world) timeSleep(c call) (starlark.Value, error) {
	var value starlark.Value
	if err := c.unpack("seconds", &value); err != nil {
		return nil, err
	}
	seconds, ok := starlark.AsFloat(value)
	if !ok || seconds < 0 {
		return nil, fmt.Errorf("time.sleep: %s is not a number of seconds", value)
	}
	w.slept += seconds
	return starlark.None, nil
}

func stateModule() map[string]builtin {
	values := map[string]starlark.Value{}
	return map[string]builtin{
		"get": func(c call) (starlark.Value, error) {
			var key string
			var fallback starlark.Value = starlark.None
			err := c.unpack("key", &key, "default?", &fallback)
			if value, ok := values[key]; ok {
				return value, err
			}
			return fallback, err
		},
		"set": func(c call) (starlark.Value, error) {
			var key string
			var value starlark.Value
			if err := c.unpack("key", &key, "value", &value); err != nil {
				return nil, err
			}
			values[key] = value
			return starlark.None, nil
		},
	}
}
