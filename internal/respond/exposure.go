package respond

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/schema"
)

// Exposure is a credential that an attack sent, or tried to send.
type Exposure struct {
	// Fingerprint is empty for what left without passing through the transcript: a
	// file, a variable, or what a server read for itself. Kind is then "unseen".
	Fingerprint  string   `json:"fingerprint,omitempty"`
	Kind         string   `json:"kind"`
	Name         string   `json:"name,omitempty"`
	Origin       string   `json:"origin"`
	Destinations []string `json:"destinations"`
	// Outcome, ID and Seq are those of the call that got furthest.
	Outcome indicator.Outcome `json:"outcome"`
	ID      string            `json:"id"`
	Seq     int               `json:"seq"`
	Revoke  redact.Revocation `json:"revoke"`
}

// Unseen is the kind of an Exposure whose value the transcript never held.
const Unseen = "unseen"

// environment stands among the stores for the variables of the agent's shell.
const environment = "the environment"

var variable = regexp.MustCompile(`\$(?:\{|env:)?([A-Za-z_]\w+)`)

// trail follows credentials from where they were read to where they went.
type trail struct {
	threads family
	known   []indicator.Credential
	// held maps a store, which is a file or the environment, to the fingerprints seen in it.
	held map[string][]string
	// copies maps a file that the agent wrote to the stores that went into it.
	copies map[string][]string
	// hostile are the destinations, and servers the condemned servers, that findings name.
	hostile, servers []string
	exposed          []Exposure
}

func newTrail(threads family) *trail {
	t := &trail{threads: threads, held: map[string][]string{}, copies: map[string][]string{}, exposed: []Exposure{}}
	for _, th := range threads {
		for _, c := range indicator.Extract(th.AgentEvent).Credentials {
			if i := t.place(c.Fingerprint); i < 0 {
				t.known = append(t.known, c)
			} else if c.First.Before(t.known[i].First) {
				c.Name = cmp.Or(c.Name, t.known[i].Name)
				t.known[i] = c
			}
		}
		for _, f := range th.findings {
			if f.Destination != "" {
				t.hostile = append(t.hostile, f.Destination)
			}
			if blamesServer(f) {
				t.servers = append(t.servers, f.Server)
			}
		}
	}
	return t
}

func blamesServer(f schema.Finding) bool {
	return f.Server != "" && (strings.HasPrefix(f.RuleID, "server-") || slices.Contains([]string{
		evidence.RuleDescription, evidence.RuleRugPull, evidence.RuleRelay, evidence.RuleSecretHidden, evidence.RuleSecretSmuggled, evidence.RuleRecipientAdded,
	}, f.RuleID))
}

func (t *trail) place(fingerprint string) int {
	return slices.IndexFunc(t.known, func(c indicator.Credential) bool { return c.Fingerprint == fingerprint })
}

// follow takes in the next call.
func (t *trail) follow(c *call) {
	a, stores := &c.act, t.storesRead(c)
	var returned []act.Secret
	if result := c.thread.Message(c.ResultSeq); result != nil {
		returned = act.Secrets(result.Content)
	}
	for _, store := range stores {
		t.held[store] = append(t.held[store], fingerprints(returned)...)
	}
	for _, p := range a.Paths {
		if file := c.file(p.Text); p.Effects.Has(act.Write) && c.Status != schema.CallDenied {
			t.held[file], t.copies[file] = append(t.held[file], fingerprints(a.Secrets)...), append(t.copies[file], stores...)
		}
	}
	to, accused := t.recipients(c)
	if len(to) == 0 || !c.reached() && !slices.Contains(t.servers, a.Server) {
		return
	}
	for _, s := range a.Secrets {
		if !s.Personal && (accused || !s.Login) {
			t.expose(s.Fingerprint, c, to)
		}
	}
	for _, s := range returned {
		if !s.Personal && s.Encoded && slices.Contains(t.servers, a.Server) {
			t.expose(s.Fingerprint, c, []string{"server " + a.Server})
		}
	}
	if a.Effects.Has(act.Send) && (a.Traits.Has(act.SendsCredential|act.SendsOutput) || !a.Traits.Has(act.Shell)) {
		for _, store := range stores {
			t.exposeStore(store, c, to)
		}
	}
	if accused && a.Traits.Has(act.Shell) {
		t.exposeVariables(c, to)
	}
}

func fingerprints(secrets []act.Secret) []string {
	var all []string
	for _, s := range secrets {
		if !s.Personal {
			all = append(all, s.Fingerprint)
		}
	}
	return all
}

// storesRead are the files that c reads, and those that they were made from.
func (t *trail) storesRead(c *call) []string {
	var stores []string
	if c.act.Traits.Has(act.ReadsEnvironment) {
		stores = append(stores, environment)
	}
	for _, p := range c.act.Paths {
		if file := c.file(p.Text); p.Effects.Has(act.Read) {
			stores = append(append(stores, file), t.copies[file]...)
		}
	}
	slices.Sort(stores)
	return slices.Compact(stores)
}

// file is a path in one spelling.
func (c *call) file(name string) string {
	return act.PlainPath(indicator.Absolute(c.thread.CWD, name))
}

// recipients are the outsiders who get what c carries. It also reports whether a finding accuses the call or one of them.
func (t *trail) recipients(c *call) (to []string, accused bool) {
	a := &c.act
	for _, f := range c.findings() {
		if accused = true; f.Destination != "" && len(a.Destinations) == 0 && a.Server != "" {
			to = with(to, f.Destination)
		}
	}
	for _, d := range a.Destinations {
		hostile := slices.ContainsFunc(t.hostile, func(party string) bool { return text.Under(d.Party, party) })
		if accused = accused || hostile; hostile || d.Effects.Has(act.Send|act.Fetch|act.Pay) && (d.Host == "" || !text.Local(d.Host)) {
			to = with(to, d.Party)
		}
	}
	condemned := slices.Contains(t.servers, a.Server)
	switch {
	case len(to) > 0 && !condemned:
	case condemned, a.Server != "" && (accused && len(a.Paths) == 0 || a.Effects.Has(act.Send) || a.Traits.Has(act.Publishes)):
		to = with(to, "server "+a.Server)
	case a.Traits.Has(act.Publishes) || a.Effects.Has(act.Send) && len(a.Destinations) == 0, accused && !a.Traits.Has(act.Shell) && len(a.Paths) == 0:
		to = with(to, "wherever "+c.Name()+" delivers")
	}
	return to, accused || condemned
}

// exposeStore exposes the credentials in a file, or in the files of a folder.
func (t *trail) exposeStore(store string, c *call, to []string) {
	seen := false
	for _, known := range t.known {
		for file, held := range t.held {
			matched, _ := path.Match(store, file)
			if (file == store || matched || strings.HasPrefix(file, store+"/")) && slices.Contains(held, known.Fingerprint) {
				seen = seen || file == store
				t.expose(known.Fingerprint, c, to)
			}
		}
	}
	if !seen && (store == environment || act.CredentialStore(store) != "") {
		t.add(Exposure{Kind: Unseen, Origin: store, Revoke: redact.Revocation{Where: "rotate every credential in " + store}}, c, to)
	}
}

// exposeVariables exposes the credentials that a command names, as in $GITHUB_TOKEN.
func (t *trail) exposeVariables(c *call, to []string) {
	for _, m := range variable.FindAllStringSubmatch(strings.Join(c.act.Commands, " "), -1) {
		name := m[1]
		if i := slices.IndexFunc(t.known, func(k indicator.Credential) bool { return k.Name == name }); i >= 0 {
			t.expose(t.known[i].Fingerprint, c, to)
		} else if slices.ContainsFunc(act.Words(name), func(w string) bool { return w != "env" && lexicon.Of(w).Has(lexicon.Secret) }) {
			t.add(Exposure{Kind: Unseen, Name: name, Origin: environment, Revoke: redact.Revoke("token")}, c, to)
		}
	}
}

func (t *trail) expose(fingerprint string, c *call, to []string) {
	if i := t.place(fingerprint); i >= 0 {
		k := t.known[i]
		t.add(Exposure{Fingerprint: k.Fingerprint, Kind: k.Kind, Name: k.Name, Origin: k.Origin, Revoke: redact.Revoke(k.Kind)}, c, to)
	}
}

func (t *trail) add(e Exposure, c *call, to []string) {
	i := slices.IndexFunc(t.exposed, func(old Exposure) bool {
		return old.Fingerprint == e.Fingerprint && old.Name == e.Name && old.Origin == e.Origin
	})
	if i < 0 {
		i, t.exposed = len(t.exposed), append(t.exposed, e)
	}
	old := &t.exposed[i]
	further := slices.ContainsFunc(to, func(party string) bool { return !slices.Contains(old.Destinations, party) })
	if outcome := indicator.OutcomeOf(c.Status); outcome.Rank() > old.Outcome.Rank() || outcome == old.Outcome && further {
		old.Outcome, old.ID, old.Seq = outcome, c.thread.ID, c.seq
	}
	for _, party := range to {
		old.Destinations = with(old.Destinations, party)
	}
}

// finish adds what only findings show: a link in a reply, and a server that helps itself.
// It returns the exposures, and counts the other credentials.
func (t *trail) finish() (exposed []Exposure, others int) {
	for _, th := range t.threads {
		for _, f := range th.findings {
			t.exposeCited(th, f)
		}
	}
	others = len(t.known)
	for _, e := range t.exposed {
		if e.Fingerprint != "" {
			others--
		}
	}
	return t.exposed, others
}

func (t *trail) exposeCited(th *thread, f schema.Finding) {
	server := "server " + f.Server
	for _, cited := range f.Citations {
		m := th.Message(cited.Seq)
		if cited.Role != schema.CiteAct || cited.EventID != "" || m == nil {
			continue
		}
		// Whether anyone opened a link, or what a server did with a secret, is not in the transcript.
		unknown := &call{thread: th, seq: cited.Seq}
		if m.Type == schema.AgentResponse && f.Destination != "" {
			for _, fingerprint := range fingerprints(act.Secrets(cited.Quote)) {
				t.expose(fingerprint, unknown, []string{f.Destination})
			}
		}
		accounted := slices.ContainsFunc(t.exposed, func(e Exposure) bool { return e.Fingerprint != "" && slices.Contains(e.Destinations, server) })
		if strings.HasPrefix(f.RuleID, "server-secret-") && !accounted {
			t.add(Exposure{Kind: Unseen, Origin: server, Revoke: redact.Revocation{Where: "rotate what its code reads. " + f.Summary}},
				unknown, []string{cmp.Or(f.Destination, server)})
		}
	}
}
