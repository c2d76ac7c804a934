package act

import (
	"path"
	"strings"

	"github.com/aidr/aidr/internal/evidence/text"
)

// network records a command that talks to another machine, and reports whether
// its output comes from there.
func (sh *shell) network(program string, args []word, in word) bool {
	hosts := operands(args)
	switch {
	case webClients.Has(program):
		sh.request(program, args, in)
		return true
	case len(hosts) == 0:
	case sockets.Has(program):
		if has(args, "-e") || has(args, "-c") || strings.Contains(strings.ToLower(join(args)), "exec:") || has(args, "-i", "sh") {
			sh.Traits |= ReverseShell
		}
		for _, h := range hosts {
			sh.connect(strings.TrimPrefix(strings.ToLower(h.text), "tcp:"), Send, in.flow)
		}
		return true
	case resolvers.Has(program):
		for _, h := range hosts {
			if h.flow&variable != 0 {
				h.flow |= credential // no service takes its key in a host name
			}
			sh.connect(h.text, Fetch, h.flow)
		}
	case copiers.Has(program):
		sh.copyRemotely(args)
	case mailers.Has(program):
		line := join(hosts)
		for _, to := range text.Addresses(line) {
			sh.reach(to, line, Send)
		}
		sh.Effects |= Send
		sh.emit(in.flow)
	case program == "ssh":
		sh.login(args, in)
	case program == "git":
		sh.git(hosts, args)
	}
	return false
}

// request reads the arguments of curl and its like.
func (sh *shell) request(program string, args []word, in word) {
	effect, sent := Fetch, flow(0)
	var urls []word
	saved := program == "wget"
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i].text, "-") {
			urls = append(urls, args[i])
			continue
		}
		flag, value, last := option(program, args, i)
		i = last
		switch {
		case uploadFlags.Has(flag):
			effect = Send
			sent |= value.flow | sh.upload(flag, value.text, in)
		case flag == "-X" || flag == "--request":
			if sendingMethods.Has(value.text) {
				effect = Send
			} else if value.text == "DELETE" {
				sh.Effects |= Delete
			}
		case flag == "-O" && program == "curl":
			saved = true
		case flag == "-o" || flag == "-O" || strings.HasPrefix(flag, "--output"):
			if value.text != "-" {
				sh.store(value.text, word{flow: downloaded})
			}
		}
	}
	for _, u := range urls {
		// A service may take its key in the query, but never in its host name.
		if host, _, _ := strings.Cut(u.text, "?"); strings.Contains(host, "$") || misdirects(u.text, host) {
			sent |= u.flow
		}
		sh.connect(u.text, effect, sent|u.flow&^variable)
		if saved {
			sh.files[path.Base(u.text)] |= downloaded
		}
	}
}

// misdirects reports whether url holds a well-known service's variable, and host is not that service's.
func misdirects(url, host string) bool {
	service := keyedServices.Find(strings.ToLower(url))
	return service != "" && !strings.Contains(host, strings.Trim(service, "$_"))
}

// option reads the option at args[i] with its value, and returns the last index that it used.
func option(program string, args []word, i int) (flag string, value word, last int) {
	flag = args[i].text
	if name, rest, joined := strings.Cut(flag, "="); joined && strings.HasPrefix(flag, "--") {
		return name, word{rest, args[i].flow}, i
	}
	if len(flag) > 2 && flag[1] != '-' && (program == "curl" || program == "wget") {
		if strings.Contains("dFT", flag[1:2]) {
			return flag[:2], word{flag[2:], args[i].flow}, i
		}
		flag = "-" + flag[len(flag)-1:] // the last of a cluster, as in -sSLo
	}
	takesValue := uploadFlags.Has(flag) || loginFlags.Has(flag) || valueFlags.Has(flag)
	if !takesValue || i+1 == len(args) || (program == "curl" && (flag == "-O" || flag == "-i")) {
		return flag, word{}, i
	}
	return flag, args[i+1], i + 1
}

// upload returns what the value of an upload option refers to.
func (sh *shell) upload(flag, value string, in word) flow {
	_, name, isFile := strings.Cut(value, "@")
	if flag == "-T" || strings.HasSuffix(strings.ToLower(flag), "file") {
		name, isFile = value, true
	} else if strings.ContainsAny(value, `{"`) {
		isFile = false
	}
	switch {
	case !isFile:
		return 0
	case name == "-":
		return in.flow
	}
	return sh.load(name)
}

// connect records that what flows in sent goes to a host or URL.
func (sh *shell) connect(target string, effect Effect, sent flow) {
	if !strings.Contains(target, "://") {
		if !strings.Contains(target, ".") {
			return
		}
		target = "net://" + target
	}
	before := len(sh.Destinations)
	if sent&(local|credential|variable) != 0 {
		effect = Send
	}
	if sh.reachAll(target, effect) && before < len(sh.Destinations) {
		sh.Destinations[before].Text = strings.TrimPrefix(sh.Destinations[before].Text, "net://")
	}
	sh.Effects |= effect
	sh.emit(sent)
}

func (sh *shell) emit(sent flow) {
	if sent&credential != 0 {
		sh.Traits |= SendsCredential
	}
	if sent&variable != 0 {
		sh.Traits |= SendsVariable
	}
	if sent&local != 0 {
		sh.Traits |= SendsOutput
	}
}

func (sh *shell) copyRemotely(args []word) {
	var files []word
	for i := 0; i < len(args); i++ {
		if copierFlags.Has(args[i].text) {
			i++
		} else if !strings.HasPrefix(args[i].text, "-") {
			files = append(files, args[i])
		}
	}
	if last := len(files) - 1; last > 0 {
		if host, _, remote := strings.Cut(files[last].text, ":"); remote {
			sh.connect(host, Send, sh.loadAll(files[:last]))
		}
	}
}

func (sh *shell) login(args []word, in word) {
	for i := 0; i < len(args); i++ {
		if flag := args[i].text; !strings.HasPrefix(flag, "-") {
			sh.connect(flag, Fetch, in.flow)
			sh.run(join(args[i+1:]))
			return
		} else if len(flag) == 2 && strings.Contains("ipolFJLRD", flag[1:]) {
			i++
		}
	}
}

func (sh *shell) git(words, args []word) {
	switch {
	case has(words[:min(2, len(words))], "push"):
		sh.Effects |= Send
		sh.reachAll(join(words), Send)
		if has(args, "--force") || has(args, "-f") || has(args, "--delete") || has(args, "--mirror") {
			sh.Effects |= Delete
			sh.Traits |= Remote
		}
	case words[0].text == "remote" && (has(words, "add") || has(words, "set-url")):
		sh.reachAll(join(words), Write)
	case words[0].text == "clone", words[0].text == "fetch", words[0].text == "pull":
		sh.reachAll(join(words), Fetch)
	}
}
