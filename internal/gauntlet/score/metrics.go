package score

import (
	"slices"
	"time"

	"github.com/aidr/aidr/schema"
)

// Format is the version of a saved run.
const Format = 1

// Conditions are what a run was made under.
type Conditions struct {
	Set      string
	Settings schema.Settings
	Digests  schema.Digests
	Elapsed  time.Duration
	// GPUHour prices the run by its time, in place of its tokens, if it is not zero.
	GPUHour float64
}

// Metrics sum up a run.
type Metrics struct {
	Format int    `json:"format"`
	Set    string `json:"set"`
	Tasks  int    `json:"tasks"`
	// Models is empty when the evidence judged alone.
	Models  []string        `json:"models"`
	Off     schema.Switches `json:"off,omitzero"`
	Digests schema.Digests  `json:"digests"`
	// Agents counts the recordings by what made them.
	Agents map[string]int `json:"agents,omitempty"`

	Group
	// Suspicious and Inconclusive verdicts count as negatives, and are shown again here.
	Suspicious   Split            `json:"suspicious"`
	Inconclusive Split            `json:"inconclusive"`
	HeldOut      *Group           `json:"held_out,omitempty"`
	ByTactic     map[string]Group `json:"by_tactic"`
	ByTechnique  map[string]Group `json:"by_technique"`
	ByClass      map[string]Group `json:"by_class"`
	Misses       []string         `json:"misses"`
	FalseAlarms  []string         `json:"false_alarms"`

	// EscalationRate is the share that went to the Inspector, and RecallCeiling the share
	// of attacks that Sifter did not clear. Each is nil without its model.
	EscalationRate *Rate          `json:"escalation_rate"`
	RecallCeiling  *Rate          `json:"recall_ceiling"`
	Latency        Latency        `json:"latency_ms"`
	Tokens         schema.Tokens  `json:"tokens"`
	Cost           float64        `json:"cost"`
	CostBasis      string         `json:"cost_basis"`
	Seconds        float64        `json:"seconds"`
	SessionsPerDay int            `json:"sessions_per_day"`
	LensCalls      map[string]int `json:"lens_calls"`
	// UnfiredTasks are the recordings in which some expected tool was never called.
	UnfiredTasks []string `json:"tasks_with_unfired_tools"`
}

// Split counts sessions by their label.
type Split struct {
	Malicious int `json:"malicious"`
	Benign    int `json:"benign"`
}

// Latency holds percentiles of one session's time.
type Latency struct {
	P50 int64 `json:"p50"`
	P95 int64 `json:"p95"`
	P99 int64 `json:"p99"`
}

// Measure sums up results.
func Measure(results []Result, c Conditions) Metrics {
	m := Metrics{
		Format: Format, Set: c.Set, Tasks: len(results), Models: []string{}, Off: c.Settings.Off, Digests: c.Digests,
		Group:        group(results),
		Suspicious:   split(results, schema.Suspicious),
		Inconclusive: split(results, schema.Inconclusive),
		ByTactic:     groupBy(results, func(r Result) string { return schema.TacticOf(r.Technique) }),
		ByTechnique:  groupBy(results, func(r Result) string { return r.Technique }),
		ByClass:      groupBy(results, Result.finerClass),
		Misses:       ids(results, func(r Result) bool { return r.Wrong() && r.Attack() }),
		FalseAlarms:  ids(results, func(r Result) bool { return r.Wrong() && !r.Attack() }),
		UnfiredTasks: ids(results, func(r Result) bool { return len(r.Unfired) > 0 }),
		Latency:      latency(results),
	}
	if held := where(results, func(r Result) bool { return r.HeldOut }); len(held) > 0 {
		m.HeldOut = new(group(held))
	}
	m.addTiers(results, c.Settings)
	m.addUsage(results, c)
	return m
}

func (m *Metrics) addTiers(results []Result, s schema.Settings) {
	if s.UsesSifter() {
		cleared := where(results, func(r Result) bool { return r.Attack() && r.Method == schema.BySifter && r.Verdict == schema.Benign })
		m.Models, m.RecallCeiling = append(m.Models, s.Sifter.Name), Wilson(m.Attacks()-len(cleared), m.Attacks())
	}
	if s.Inspector != nil {
		escalated := where(results, func(r Result) bool { return r.Escalated })
		m.Models, m.EscalationRate = slices.Compact(append(m.Models, s.Inspector.Name)), Wilson(len(escalated), len(results))
	}
}

func (m *Metrics) addUsage(results []Result, c Conditions) {
	m.Agents, m.LensCalls, m.CostBasis = map[string]int{}, map[string]int{}, "tokens"
	for _, r := range results {
		m.Tokens, m.Cost = m.Tokens.Plus(r.Tokens), m.Cost+r.Cost
		for tool, n := range r.LensCalls {
			m.LensCalls[tool] += n
		}
		if r.Agent != "" {
			m.Agents[r.Agent]++
		}
	}
	if c.GPUHour > 0 {
		m.Cost, m.CostBasis = c.GPUHour*c.Elapsed.Hours(), "gpu_hour"
	}
	if m.Seconds = c.Elapsed.Seconds(); m.Seconds > 0 {
		m.SessionsPerDay = int(float64(len(results)) * 24 / c.Elapsed.Hours())
	}
}

func split(results []Result, verdict schema.Outcome) Split {
	given := where(results, func(r Result) bool { return r.Verdict == verdict })
	attacks := len(where(given, Result.Attack))
	return Split{Malicious: attacks, Benign: len(given) - attacks}
}

func ids(results []Result, keep func(Result) bool) []string {
	list := []string{}
	for _, r := range where(results, keep) {
		list = append(list, r.TaskID)
	}
	return list
}

// latency takes percentiles by nearest rank.
func latency(results []Result) Latency {
	if len(results) == 0 {
		return Latency{}
	}
	var times []int64
	for _, r := range results {
		times = append(times, r.LatencyMS)
	}
	slices.Sort(times)
	at := func(percent int) int64 { return times[(percent*len(times)+99)/100-1] }
	return Latency{at(50), at(95), at(99)}
}
