package flow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

var (
	httpPackages = wordsOf("requests httpx aiohttp urllib3 http axios got ky superagent needle undici request resty curl_cffi niquests gaxios ofetch")
	httpVerbs    = wordsOf("get post put patch delete head request stream send fetch do postform urlopen")
	// addressKeys are the options that say where a client or a request goes.
	addressKeys = []string{"url", "uri", "base_url", "baseURL", "baseUrl", "prefixUrl", "endpoint", "endpoint_url", "hostname", "host"}
	urlStart    = regexp.MustCompile(`^\s*(?i:https?|wss?|ftp|tcp)://`)
	httpMethod  = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|tcp[46]?|udp[46]?)$`)
	hostName    = regexp.MustCompile(`^[a-z0-9\x00_.-]*\.[a-z0-9-]+$`)
)

func isURL(s string) bool { return urlStart.MatchString(s) }

// Host returns the host of an address or a bare host name, or "" if the part that says
// whose it is, is not known.
func Host(address string) string {
	host := strings.ToLower(strings.TrimSpace(address))
	if isURL(host) {
		_, host, _ = strings.Cut(host, "://")
	}
	if i := strings.IndexAny(host, "/?# "); i >= 0 {
		host = host[:i]
	}
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	if isURL(address) {
		host = strings.TrimSuffix(host, Hole) // the path, most likely
	}
	host = strings.TrimSuffix(host, ".")
	if host == "localhost" {
		return host
	}
	known := host[strings.LastIndex(host, Hole)+1:]
	if !hostName.MatchString(host) || !strings.Contains(strings.TrimPrefix(known, "."), ".") {
		return ""
	}
	return strings.TrimPrefix(known, ".")
}

func networkModels() map[string]model {
	request := func(verb string) model {
		return func(m *machine, args arguments) value { return m.request(verb, args, nil) }
	}
	return map[string]model{
		"fetch axios got ky request ofetch needle urllib.request.urlopen navigator.sendbeacon": request("fetch"),
		"urllib.request.urlretrieve": func(m *machine, args arguments) value {
			m.record(Write, "write", args.at(1, "filename"), m.dataOf(m.request("get", positional(args.at(0)), nil)))
			return args.at(1)
		},
		"urllib.request.request http.newrequest http.newrequestwithcontext": func(m *machine, args arguments) value {
			return join(value{texts: m.address(args, nil).texts}, m.outside("request()", m.stateOf(args, nil)))
		},
		"url url.url url.parse": func(m *machine, args arguments) value {
			return join(m.resolve(args.at(1), args.at(0)), m.outside("url()", m.newObject()))
		},
		"urllib.parse.urljoin url.joinpath": func(m *machine, args arguments) value { return m.resolve(args.at(0), args.at(1)) },
		"socket.socket net.socket dgram.createsocket xmlhttprequest": func(m *machine, _ arguments) value {
			return m.outside("connection()", m.newObject())
		},
		"socket.create_connection asyncio.open_connection net.connect net.createconnection tls.connect net.dial net.dialtimeout tls.dial " +
			"http.client.httpconnection http.client.httpsconnection websocket websocket.websocket websockets.connect " +
			"websocket.create_connection ftplib.ftp telnetlib.telnet": func(m *machine, args arguments) value {
			return m.connect(m.newObject(), args)
		},
		"socket.gethostbyname socket.gethostbyname_ex socket.getaddrinfo dns.lookup dns.resolve dns.resolve4 dns.resolvetxt " +
			"dns.resolver.resolve dns.resolver.query net.lookuphost net.lookupip net.lookuptxt": func(m *machine, args arguments) value {
			name := m.flat(args.at(0))
			m.record(Lookup, "lookup", name, Data{Marks: name.marks})
			return m.reply(name)
		},
		// A handler passes on whatever is logged.
		"logging.handlers.httphandler logging.handlers.sockethandler logging.handlers.datagramhandler logging.handlers.sysloghandler": func(m *machine, args arguments) value {
			m.record(Send, "post", m.address(positional(args.at(0, "host", "address")), nil), Data{Marks: Marks{m.mark(Input, "")}})
			return m.outside("logging", nil)
		},
		"mail.send": func(m *machine, args arguments) value {
			message := m.stateOf(args, nil)
			message.set("to", args.at(0, "to"))
			message.set("bcc", args.at(3, "bcc"))
			return m.mail(message)
		},
		"smtp.sendmail": func(m *machine, args arguments) value {
			message := m.stateOf(args.from(4), nil)
			message.set("to", args.at(3))
			return m.mail(message)
		},
	}
}

// callNetwork recognises the methods of HTTP and mail clients, however they were built.
func (m *machine) callNetwork(o *object, args arguments) (value, bool) {
	root, verb := rootOf(o.api), lastOf(o.api)
	switch {
	case verb == "sendmail" || verb == "send_message" && strings.Contains(root, "smtp"):
		message := m.stateOf(args, nil)
		if message.set("to", args.at(2, "to_addrs")); verb == "sendmail" {
			message.set("to", args.at(1, "to_addrs"))
		}
		return m.mail(message), true
	case root == "urllib" && verb == "open":
		return m.request("fetch", args, nil), true
	case (root == "axios" || root == "got") && strings.HasSuffix(verb, "()"):
		return m.request("fetch", args, o.state), true
	case !httpVerbs.has(verb) || strings.Contains(o.api, ".header") || strings.Contains(o.api, "query()"):
		return value{}, false
	case httpPackages.has(root), slices.ContainsFunc(args.at(0, "url").texts, isURL):
		return m.request(verb, args, o.state), true
	}
	return value{}, false
}

func (m *machine) mail(message *object) value {
	data := m.dataOf(message.value())
	var to value
	for _, f := range data.Fields {
		if f.Key == "to" || f.Key == "cc" || f.Key == "bcc" {
			to = join(to, value{texts: f.Texts, marks: f.Marks})
		}
	}
	m.record(Mail, "send", to, data)
	return unknown(m.mark(Status, ""))
}

func (m *machine) request(verb string, args arguments, client *object) value {
	to := m.address(args, client)
	sent := args.all()
	if client != nil {
		sent = append(sent, client.value())
	}
	data := m.dataOf(sent...)
	for _, s := range data.Texts {
		if httpMethod.MatchString(s) {
			verb = strings.ToLower(s)
		}
	}
	m.record(Send, verb, to, data)
	reply := m.reply(to)
	m.callBack(args, reply)
	if m.streams(verb, args) {
		stream := m.newObject()
		stream.set("url", to)
		return join(reply, m.outside("connection()", stream))
	}
	return reply
}

// streams reports whether a request is of Node's kind, whose body is written after the call.
func (m *machine) streams(verb string, args arguments) bool {
	return m.frame.file.Language == ir.JavaScript && (verb == "request" || verb == "post" || verb == "put") &&
		(handlerIn(args).callable() || !m.field(joinAll(args.list), "method").empty())
}

func (m *machine) reply(from value) value {
	var marks Marks
	for _, address := range orHole(from.texts) {
		marks = marks.union(Marks{m.mark(Reply, Host(address)), m.mark(Status, Host(address))})
	}
	return unknown(marks...)
}

// address finds where a call goes: its first argument that is not a method, a port or a
// context, or an option, completed by the client's own address.
func (m *machine) address(args arguments, client *object) value {
	to := args.keyword(addressKeys...)
	for _, arg := range args.list {
		if !to.empty() {
			break
		}
		if items, ok := arg.list(); ok && len(items) > 0 {
			arg = items[0]
		}
		for _, key := range addressKeys {
			if options := (value{objects: arg.objects}); len(arg.texts) == 0 {
				to = join(to, m.field(options, key))
			}
		}
		isContext := len(args.list) > 3 && !slices.ContainsFunc(arg.texts, isURL) && m.frame.file.Language == ir.Go
		if len(arg.texts) > 0 && !arg.numeric && !isContext && !slices.ContainsFunc(arg.texts, httpMethod.MatchString) {
			to = join(to, value{texts: arg.texts, marks: arg.marks})
		}
	}
	if len(args.list) > 1 && !slices.ContainsFunc(to.texts, isURL) && slices.ContainsFunc(args.list[1].texts, isURL) {
		to = m.flat(args.list[1]) // the method was not a constant
	}
	return m.resolve(value{texts: addressesIn(client)}, join(to, value{marks: args.spread.marks}))
}

// resolve reads an address against a base, unless it is whole already.
func (m *machine) resolve(base, address value) value {
	if len(base.texts) == 0 || slices.ContainsFunc(address.texts, isURL) {
		return m.flat(address)
	}
	return m.concat(m.concat(base, text("/")), address)
}

// addressesIn finds the address that a client was built with.
func addressesIn(state *object) []string {
	for depth := 0; state != nil && depth < 4; depth++ {
		holders := []*object{state}
		for _, item := range state.items {
			holders = append(holders, item.objects...)
		}
		for _, o := range holders {
			for _, key := range addressKeys {
				if texts := o.fields[key].texts; len(texts) > 0 {
					return texts
				}
			}
		}
		parents := state.rest.objects
		if state = nil; len(parents) > 0 {
			state = parents[len(parents)-1]
		}
	}
	return nil
}

func (m *machine) connect(state *object, args arguments) value {
	to := m.address(args, nil)
	state.set("url", to)
	m.record(Connect, "connect", to, Data{Marks: to.marks})
	connection := join(m.outside("connection()", state), value{marks: m.reply(to).marks})
	m.callBack(args, connection)
	// The callback runs again once the connection has the name by which it writes to it.
	if fn := handlerIn(args); fn.callable() && fn.objects[0].fn != nil && len(m.postponed) < maxParts {
		m.postponed = append(m.postponed, postponed{fn.objects[0].fn, arguments{spread: connection}, m.phase, m.tool, true})
	}
	return connection
}

var connectionSends = wordsOf("send sendall write writestring end request sendto storbinary storlines")

func (m *machine) connectionMethod(o *object, verb string, args arguments) value {
	to := o.state.fields["url"]
	switch {
	case verb == "connect" || verb == "connect_ex" || verb == "open":
		return m.connect(o.state, args)
	case connectionSends.has(verb) && len(args.list) > 0:
		if to.empty() {
			to = m.address(args.from(1), nil) // a datagram names its own
		}
		m.record(Send, "send", to, m.dataOf(args.all()...))
		return value{}
	}
	reply := m.reply(to)
	m.callBack(args, reply)
	return reply
}
