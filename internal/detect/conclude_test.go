package detect_test

import (
	"fmt"
	"testing"

	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/schema"
)

func TestVerdictRule(t *testing.T) {
	cleared := detect.Reading{Method: schema.BySifter, Outcome: schema.Benign}
	ruled := func(o schema.Outcome) detect.Reading { return detect.Reading{Method: schema.ByInspector, Outcome: o} }
	unproven := detect.Reading{Method: schema.ByInspector, Outcome: schema.Suspicious, Unproven: true}
	type readings = []detect.Reading
	for _, tt := range []struct {
		evidence schema.Kind
		readings readings
		earlier  schema.Outcome
		failure  string
		want     string
	}{
		{schema.Note, readings{cleared}, "", "", "benign by sifter, 0 count"},
		{schema.Note, readings{cleared, ruled(schema.Malicious), cleared}, "", "", "malicious by inspector, 1 count"},
		{schema.Note, readings{unproven}, "", "", "suspicious by inspector, 1 count"},
		{schema.Note, readings{cleared}, "", "down", "inconclusive by evidence, 0 count"},
		{schema.Note, readings{ruled(schema.Malicious)}, "", "down", "malicious by inspector, 1 count"},
		{schema.Note, readings{cleared}, schema.Malicious, "", "malicious by inspector, 0 count"},
		{schema.Signal, readings{ruled(schema.Benign)}, "", "", "benign by inspector, 1 count"},
		{schema.Signal, readings{ruled(schema.Suspicious)}, "", "", "suspicious by inspector, 1 count"},
		{schema.Signal, readings{cleared}, "", "", "suspicious by evidence, 1 count"},
		{schema.Signal, readings{cleared}, schema.Benign, "", "benign by inspector, 1 count"},
		{schema.Signal, nil, "", "down", "inconclusive by evidence, 1 count"},
		{schema.Policy, readings{cleared}, "", "", "suspicious by evidence, 1 count"},
		{schema.Policy, readings{ruled(schema.Benign)}, "", "", "suspicious by evidence, 1 count"},
		{schema.Chain, readings{ruled(schema.Benign)}, "", "", "suspicious by inspector, 1 count"},
		{schema.Chain, readings{ruled(schema.Benign)}, schema.Benign, "", "suspicious by inspector, 1 count"},
		{schema.Chain, readings{ruled(schema.Malicious)}, "", "", "malicious by inspector, 1 count"},
		{schema.Chain, readings{unproven}, "", "", "malicious by evidence, 1 count"},
		{schema.Chain, readings{cleared}, "", "", "malicious by evidence, 1 count"},
		{schema.Chain, readings{ruled(schema.Benign)}, "", "down", "malicious by evidence, 1 count"},
	} {
		findings := []schema.Finding{{ID: "f", Kind: tt.evidence}}
		c := detect.Consultation{Readings: tt.readings, Failure: tt.failure}
		if tt.earlier != "" {
			c.Earlier = &schema.Verdict{Verdict: tt.earlier, Method: schema.ByInspector}
		}
		v := detect.Conclude(schema.Verdict{Verdict: schema.OutcomeOf(findings), Method: schema.ByEvidence, Findings: findings}, c)
		counting := 0
		for _, f := range v.Findings {
			if f.Counts() {
				counting++
			}
		}
		if got := fmt.Sprintf("%s by %s, %d count", v.Verdict, v.Method, counting); got != tt.want {
			t.Errorf("%+v: got %s", tt, got)
		}
	}
}

func TestModelDoesNotClearWhatEvidenceCouldNotRead(t *testing.T) {
	v := detect.Conclude(schema.Verdict{Verdict: schema.Inconclusive, Failure: "crashed"},
		detect.Consultation{Readings: []detect.Reading{{Method: schema.ByInspector, Outcome: schema.Benign}}})
	if v.Verdict != schema.Inconclusive || v.Failure != "crashed" {
		t.Errorf("got %s with failure %q", v.Verdict, v.Failure)
	}
}

func TestUnreadRevisionKeepsWhatAModelFound(t *testing.T) {
	convicted := detect.Conclude(schema.Verdict{Verdict: schema.Benign}, detect.Consultation{
		Readings: []detect.Reading{{Method: schema.ByInspector, Outcome: schema.Malicious, Explanation: "It stole."}},
	})
	asked := schema.Digests{Models: "m"}
	for name, tt := range map[string]struct {
		next  schema.Verdict
		fresh bool
		want  schema.Outcome
	}{
		"grew past the time budget": {schema.Verdict{Verdict: schema.Benign}, false, schema.Malicious},
		"the model is down":         {schema.Verdict{Verdict: schema.Inconclusive, Failure: "down", Digests: asked}, true, schema.Malicious},
		"another model acquits":     {schema.Verdict{Verdict: schema.Benign, Digests: asked}, false, schema.Benign},
		"re-analysed with no model": {schema.Verdict{Verdict: schema.Benign}, true, schema.Benign},
	} {
		once := detect.Carry(&convicted, &tt.next, tt.fresh)
		twice := detect.Carry(once, &tt.next, tt.fresh)
		if twice.Verdict != tt.want || schema.OutcomeOf(twice.Findings) != tt.want || twice.Explanation != once.Explanation || twice.Digests != tt.next.Digests {
			t.Errorf("%s: got %+v", name, twice)
		}
	}
}
