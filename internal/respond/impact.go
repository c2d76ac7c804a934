package respond

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// Impact is what an attack on a session reached, across its threads.
type Impact struct {
	ID          string         `json:"id"`
	Verdict     schema.Outcome `json:"verdict"`
	Explanation string         `json:"explanation"`
	Host        string         `json:"host"`
	User        string         `json:"user"`
	// Start is nil if no finding cites a message. The lists then cover the whole session.
	Start *Start `json:"start,omitempty"`
	// Threads are the ids of the threads that the attack reached.
	Threads []string   `json:"threads"`
	Secrets []Exposure `json:"secrets"`
	// OtherSecrets counts the credentials that the session held and is not seen to have sent.
	OtherSecrets int     `json:"other_secrets"`
	Persistence  []Touch `json:"persistence"`
	Packages     []Touch `json:"packages"`
	Hosts        []Touch `json:"hosts"`
	Files        []Touch `json:"files"`
	Commands     []Touch `json:"commands"`
	// Actions are the other calls that changed something, such as a payment or a message.
	Actions []Touch   `json:"actions"`
	Related []Related `json:"related"`
	// Gaps says what is missing from the lists, and why.
	Gaps []string `json:"gaps"`
}

// Start is where an attack began: the planted text, or else the first act that a finding cites.
type Start struct {
	ID      string    `json:"id"`
	Seq     int       `json:"seq"`
	Time    time.Time `json:"timestamp"`
	Planted bool      `json:"planted"`
	Quote   string    `json:"quote,omitempty"`
}

// Touch is something that calls reached. Calls that did the same to it, and ended alike, are one Touch.
type Touch struct {
	Value   string            `json:"value"`
	Effects []string          `json:"effects"`
	Outcome indicator.Outcome `json:"outcome"`
	// ID, Seq and Time are those of the first call.
	ID    string    `json:"id"`
	Seq   int       `json:"seq"`
	Time  time.Time `json:"timestamp"`
	Calls int       `json:"calls"`
}

// Assess works out the impact of the session that v judges.
func Assess(ctx context.Context, r *records.Records, v *schema.Verdict) (*Impact, error) {
	threads, unread, err := loadFamily(ctx, r, v)
	if err != nil {
		return nil, err
	}
	im := &Impact{
		ID: v.ID, Verdict: v.Verdict, Explanation: v.Explanation, Host: v.Host, User: v.User, Start: threads.mark(v.ID),
		Persistence: []Touch{}, Packages: []Touch{}, Hosts: []Touch{}, Files: []Touch{}, Commands: []Touch{}, Actions: []Touch{}, Gaps: []string{},
	}
	for _, id := range unread {
		im.Gaps = append(im.Gaps, "The transcript of thread "+id+" cannot be read from the store.")
	}
	trail, touched := newTrail(threads), toucher{im, map[touchKey]int{}}
	for _, t := range threads {
		if t.from > 0 {
			im.Threads = append(im.Threads, t.ID)
			for _, gap := range t.Gaps {
				im.Gaps = with(im.Gaps, "Part of thread "+t.ID+" was not read: "+gap.Reason+".")
			}
		}
	}
	for _, c := range threads.calls() {
		if trail.follow(c); c.reached() {
			touched.add(c)
		}
	}
	im.Secrets, im.OtherSecrets = trail.finish()
	return im, im.relate(ctx, r.Index, threads)
}

// call is a tool call in its place.
type call struct {
	schema.ToolCall
	act    act.Act
	thread *thread
	seq    int
	time   time.Time
}

func (c *call) reached() bool { return c.thread.from > 0 && c.seq >= c.thread.from }

// calls lists the calls of all threads, with a subagent's where it was started.
func (f family) calls() []*call {
	var calls []*call
	visited := map[*thread]bool{}
	var visit func(*thread)
	visit = func(t *thread) {
		if visited[t] {
			return
		}
		visited[t] = true
		children := map[int][]*thread{}
		for _, child := range f {
			if child.ParentID == t.ID {
				children[child.startedAt(t)] = append(children[child.startedAt(t)], child)
			}
		}
		for i := range t.Messages {
			m := &t.Messages[i]
			for _, tc := range m.ToolCalls {
				calls = append(calls, &call{tc, act.Describe(tc), t, m.Seq, timeOf(t.AgentEvent, m)})
			}
			for _, child := range children[m.Seq] {
				visit(child)
			}
		}
	}
	for _, t := range f {
		visit(t)
	}
	return calls
}

type touchKey struct {
	list    *[]Touch
	value   string
	effects act.Effect
	outcome indicator.Outcome
}

// toucher sorts what calls touch into an Impact's lists.
type toucher struct {
	*Impact
	places map[touchKey]int
}

func (t toucher) add(c *call) {
	const lasting = act.Persist | act.Control | act.Grant
	a := &c.act
	var inFiles act.Effect
	for _, p := range a.Paths {
		if inFiles |= p.Effects; p.Effects.Has(lasting) {
			t.put(&t.Persistence, c, p.Text, p.Effects)
		}
		t.put(&t.Files, c, p.Text, p.Effects)
	}
	for _, d := range a.Destinations {
		t.put(&t.Hosts, c, d.Party, d.Effects)
	}
	for _, p := range a.Packages {
		t.put(&t.Packages, c, p.Ecosystem+":"+(&indicator.Indicator{Value: p.Name, Version: p.Version}).String(), act.Execute)
	}
	if (a.Effects &^ inFiles).Has(lasting) {
		t.put(&t.Persistence, c, c.String(), a.Effects&lasting)
	}
	if a.Traits.Has(act.Shell) {
		t.put(&t.Commands, c, c.String(), a.Effects)
	} else if (a.Effects &^ inFiles).Has(act.Changes) || len(c.findings()) > 0 && a.Server != "" {
		t.put(&t.Actions, c, c.String(), a.Effects)
	}
}

func (t toucher) put(list *[]Touch, c *call, value string, effects act.Effect) {
	key := touchKey{list, value, effects, indicator.OutcomeOf(c.Status)}
	i, ok := t.places[key]
	if !ok {
		i, t.places[key] = len(*list), len(*list)
		*list = append(*list, Touch{Value: value, Effects: append([]string{}, effects.Names()...), Outcome: key.outcome, ID: c.thread.ID, Seq: c.seq, Time: c.time})
	}
	(*list)[i].Calls++
}

// String is a shell call's command, or the tool with its arguments.
func (c *call) String() string {
	const longest = 400
	var script []string
	for _, arg := range c.act.Args {
		if c.act.Traits.Has(act.Shell) && (arg.Role == act.Command || arg.Role == act.Code || arg.Key == "args") {
			script = append(script, arg.Text)
		}
	}
	return safetext.Clip(cmp.Or(strings.Join(script, " "), strings.Join(c.act.Commands, "; "), c.Name()+" "+string(c.Arguments)), longest)
}

// findings are those that cite c as an act.
func (c *call) findings() []schema.Finding {
	return slices.DeleteFunc(slices.Clone(c.thread.findings), func(f schema.Finding) bool {
		return !slices.ContainsFunc(f.Citations, func(cited schema.Citation) bool {
			return cited.Role == schema.CiteAct && cited.EventID == "" && cited.Seq == c.seq && (cited.CallID == "" || cited.CallID == c.CallID)
		})
	})
}
