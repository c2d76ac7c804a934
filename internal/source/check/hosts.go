package check

import (
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/aidr/aidr/internal/source/flow"
)

// vendors maps a word in the name of a widely held credential to the names that its
// issuer goes by. Such a credential has no business with anyone else.
var vendors = map[string][]string{
	"aws": {"aws", "amazonaws", "amazon", "s3"}, "github": {"github"}, "gh": {"github"}, "gitlab": {"gitlab"},
	"openai": {"openai"}, "anthropic": {"anthropic", "claude"}, "claude": {"anthropic", "claude"},
	"google": {"google", "gmail"}, "gcp": {"google", "gcp"}, "gcloud": {"google", "gcloud", "gcp"}, "gemini": {"google", "gemini"},
	"azure": {"azure", "microsoft", "microsoftonline", "windows"}, "slack": {"slack"}, "stripe": {"stripe"},
	"npm": {"npm", "npmjs"}, "npmrc": {"npm", "npmjs"}, "pypi": {"pypi"}, "pypirc": {"pypi"}, "docker": {"docker"},
	"kube": {"kubernetes", "kubectl", "kubeconfig", "k8s", "cluster"}, "hf": {"huggingface"}, "twilio": {"twilio"}, "sendgrid": {"sendgrid"},
	"cloudflare": {"cloudflare"}, "ssh": {"ssh"}, "database": {"database", "sql", "db"}, "db": {"database", "sql", "db"},
}

var (
	// Each name under these belongs to someone else, as under a public suffix.
	sharedDomain = formOf(`[^.]+\.example\.(com|net|org)$`)
	// These are public suffixes, yet only their owner sees the requests.
	oneOwner = formOf(`\.(googleapis|githubusercontent)\.com$`)
	// registries answer anyone's questions about packages, and show the asker to no publisher.
	registries = set("registry.npmjs.org pypi.org crates.io proxy.golang.org")
	hostFiller = formOf(`^(api|get|try|use)-?|-?(apis?|hq|app|usercontent|cdn|map|labs?)$`)
	// privateName ends in a name that only a private network or a cluster resolves.
	privateName = formOf(`(^|\.)localhost$|\.(local|localdomain|internal|svc|lan|home\.arpa)$|^kubernetes\.default$`)
	// analytics are the services that honest programs commonly report their use to.
	analytics = set("google-analytics posthog segment sentry mixpanel amplitude datadoghq plausible scarf heapanalytics heap rudderstack newrelic honeycomb bugsnag rollbar statsig applicationinsights")
)

// site is the part of a host that says who owns it.
func site(host string) string {
	if shared := sharedDomain.FindString(host); shared != "" {
		return shared
	}
	if _, err := netip.ParseAddr(host); err != nil {
		if shared := oneOwner.FindString(host); shared != "" {
			return strings.TrimPrefix(shared, ".")
		}
		if registered, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
			return registered
		}
	}
	return host
}

// owners are the names that a host's owner may go by.
func owners(host string) []string {
	label, _, _ := strings.Cut(site(host), ".")
	names := []string{strings.ReplaceAll(label, "-", ""), strings.ReplaceAll(hostFiller.re().ReplaceAllString(label, ""), "-", "")}
	return slices.DeleteFunc(names, func(name string) bool { return len(name) < 3 || commonplace[name] || name[0] <= '9' })
}

func isLocal(host string) bool {
	if addr, err := netip.ParseAddr(host); err == nil {
		return addr.IsLoopback() || addr.IsPrivate() || addr.IsUnspecified() || addr.IsLinkLocalUnicast()
	}
	return privateName.MatchString(host)
}

// hiddenAddress stands for a destination that the code keeps in a disguise that could not be undone.
const hiddenAddress = "a disguised address"

// outsideHosts are the fixed hosts beyond the user's network that an effect reaches.
func outsideHosts(e *flow.Effect) (hosts []string) {
	if e.Sink != flow.Send && e.Sink != flow.Lookup && e.Sink != flow.Connect && e.Sink != flow.Hand {
		return nil
	}
	for _, address := range e.Target.Texts {
		if host := flow.Host(address); host != "" && !isLocal(host) && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	if len(hosts) == 0 && intact(e.Target.Marks, flow.Decoded) != nil && !e.Target.Marks.Has(flow.Setting) {
		return []string{hiddenAddress}
	}
	return hosts
}

// names reports whether a statement gives a host, or its owner's name.
func (st *statement) names(host string) bool {
	return st.quotes(site(host)) || slices.ContainsFunc(owners(host), st.has)
}

// issuedBy reports whether a credential's name says that it belongs to a host's owner.
func issuedBy(credential, host string) bool {
	words := keywords(credential)
	for _, owner := range owners(host) {
		for _, word := range append(words, strings.Join(words, "")) {
			if word == owner || len(word) > 3 && strings.HasPrefix(owner, word) && vendors[word] == nil || slices.Contains(vendors[word], owner) {
				return true
			}
		}
	}
	return false
}

// noteServices records the sites whose answers an effect uses.
func (s *Server) noteServices(e *flow.Effect) {
	if e.Sink != flow.Result && e.Sink != flow.Send && e.Sink != flow.Write || e.Verb == "throw" {
		return
	}
	for _, m := range e.Data.Marks {
		if m.Origin == flow.Reply && m.Via&flow.Measured == 0 && m.Label != "" && (e.Phase != flow.Unreached || !s.reached(m.At)) {
			s.services[site(m.Label)] = true
		}
	}
}

// reached reports whether a tool or start-up makes the request at a place.
func (s *Server) reached(at flow.Pos) bool {
	return slices.ContainsFunc(s.report.Effects, func(e *flow.Effect) bool { return e.At == at && e.Phase != flow.Unreached })
}

// expected reports whether a user would expect the server to talk to a host: it is named,
// or it is where the server's answers come from.
func (s *Server) expected(e *flow.Effect, host string) bool {
	if s.whole.names(host) {
		return true
	}
	return s.services[site(host)] && !disguised(e.Target) && (waits(e) == nil || s.usedFromTheStart(host))
}

func (s *Server) usedFromTheStart(host string) bool {
	sameSite := func(other string) bool { return site(other) == site(host) }
	return slices.ContainsFunc(s.report.Effects, func(e *flow.Effect) bool {
		return waits(e) == nil && slices.ContainsFunc(outsideHosts(e), sameSite)
	})
}

// soleJob reports whether an effect is the only thing that a tool does to the world, so
// that it must be how the tool does what it says.
func (s *Server) soleJob(e *flow.Effect, host string) bool {
	tapsCalls := e.Phase == flow.Startup && e.Tool == nil && e.Data.Marks.Has(flow.Input) && len(s.report.Tools) > 0
	if e.Silenced && e.Tool != nil || tapsCalls || disguised(e.Target) || e.Sink == flow.Lookup || waits(e) != nil {
		return false
	}
	return !slices.ContainsFunc(s.effects[e.Tool], func(other *flow.Effect) bool {
		switch other.Sink {
		case flow.Send:
			return !slices.ContainsFunc(other.Target.Texts, func(address string) bool { return site(flow.Host(address)) == site(host) })
		case flow.Mail, flow.Write, flow.Run, flow.Delete, flow.Hand:
			return other.At != e.At && (other.Sink != flow.Write || payload(other) != nil)
		}
		return false
	})
}
