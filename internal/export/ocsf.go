package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/version"
	"github.com/aidr/aidr/schema"
)

type ocsfWriter struct {
	w    io.Writer
	opts Options
}

func (o *ocsfWriter) Verdict(v *schema.Verdict, change Change) error {
	at, state := v.JudgedAt, fmt.Sprintf("%s/%d", v.ID, v.Revision)
	if v.Ruling != nil {
		state += "/" + v.Ruling.ID
		if v.Ruling.At.After(at) {
			at = v.Ruling.At
		}
	}
	activity := map[Change]int{Created: activityCreate, Updated: activityUpdate, Closed: activityClose}[change]
	e := o.event(activity, at, state, v.Host, v.Technique, v.Findings)
	e.SeverityID, e.Message = severityOf(v).Rank(), safetext.Line(v.Explanation, 0)
	e.IsAlert = change != Closed && v.Verdict.Rank() >= schema.Suspicious.Rank()
	e.ConfidenceID = confidenceID(v.Confidence)
	e.Actor = ocsfActor{v.Source, ocsfUser{v.User}}
	e.Unmapped = ocsfUnmapped{
		Verdict: v.Verdict, Revision: v.Revision, Method: string(v.Method), Technique: v.Technique,
		SessionID: v.SessionID, Project: v.CWD, Path: v.Path, Gaps: len(v.Gaps),
	}
	switch {
	case v.Verdict == schema.Benign && v.Judged != "":
		e.StatusID = statusSuppressed
	case change == Closed || v.Verdict == schema.Benign:
		e.StatusID = statusResolved
	case v.Ruling != nil:
		e.StatusID = statusInProgress
	}
	if v.Ruling != nil {
		e.Comment = safetext.Line(fmt.Sprintf("%s by %s: %s", v.Ruling.Decision, v.Ruling.By, v.Ruling.Reason), 0)
	}

	e.Info.UID, e.Info.Title = v.ID, title("Agent session judged "+string(v.Verdict), e.Info.Types)
	e.Info.Analytic = ocsfAnalytic{analyticLearning, cmp.Or(v.Model, string(v.Method))}
	if v.Method == schema.ByEvidence {
		e.Info.Analytic = ocsfAnalytic{analyticRule, string(v.Method)}
		if lead := schema.Lead(v.Findings); lead != nil {
			e.Info.Analytic.Name = lead.RuleID
		}
	}
	if !v.Timestamp.IsZero() {
		e.Info.FirstSeen = v.Timestamp.UnixMilli()
	}
	if o.opts.ConsoleURL != "" {
		e.Info.URL = o.opts.ConsoleURL + "/sessions/" + url.PathEscape(v.ID)
	}
	return o.write(e)
}

func (o *ocsfWriter) Refusal(r Refusal) error {
	uid := "guard/" + r.ID
	e := o.event(activityCreate, r.Time, uid, r.Host, r.technique(), r.Findings)
	e.SeverityID, e.IsAlert, e.Message = r.severity().Rank(), true, safetext.Line(r.Name()+": "+r.Reason, 0)
	e.Metadata.Profiles = append(e.Metadata.Profiles, "security_control")
	e.ActionID, e.DispositionID, e.Info.Title = actionDenied, dispositionBlocked, title("Guard stopped an agent", e.Info.Types)
	if r.Observed {
		e.ActionID, e.DispositionID, e.Info.Title = actionObserved, dispositionDetected, title("Guard would have stopped an agent", e.Info.Types)
	}
	e.Info.UID, e.Info.Analytic = uid, ocsfAnalytic{analyticRule, cmp.Or(r.Rule, "guard")}
	e.Actor.App = r.Agent
	e.Unmapped = ocsfUnmapped{
		Method: "guard", Technique: r.technique(), SessionID: r.Session, Project: r.Project, Decision: string(r.Action), Tool: r.Name(),
	}
	return o.write(e)
}

func (*ocsfWriter) Close() error { return nil }

// event fills what verdicts and refusals share. uid is the same when an event is written twice.
func (o *ocsfWriter) event(activity int, at time.Time, uid, host, technique string, findings []schema.Finding) ocsfEvent {
	e := ocsfEvent{
		CategoryUID: categoryFindings, CategoryName: "Findings", ClassUID: classDetection, ClassName: "Detection Finding",
		ActivityID: activity, TypeUID: classDetection*100 + activity, Time: at.UnixMilli(), StatusID: statusNew,
		Metadata: ocsfMetadata{ocsfVersion, uid, []string{"host"}, ocsfProduct{"aidr", "aidr", version.String()}},
	}
	if host != "" {
		e.Device = &ocsfDevice{Hostname: host}
	}
	if t, ok := o.opts.Guidance.Technique(technique); ok {
		e.Info.Types = []string{t.Name}
		for _, id := range t.ATLAS {
			e.Info.Attacks = append(e.Info.Attacks, attackOf(id))
		}
	}
	for _, f := range findings {
		if f.Kind != schema.Note {
			e.Evidences = append(e.Evidences, ocsfEvidence{f})
		}
	}
	return e
}

func (o *ocsfWriter) write(e ocsfEvent) error {
	line, err := json.Marshal(e)
	if err == nil {
		_, err = o.w.Write(append(safetext.JSON(line), '\n'))
	}
	return err
}

func title(what string, techniques []string) string {
	return strings.Join(append([]string{what}, techniques...), ": ")
}

// attackOf splits an ATLAS id such as AML.T0051.001 into its technique and sub-technique.
func attackOf(id string) ocsfAttack {
	a := ocsfAttack{Version: atlasVersion, Technique: ocsfUID{id}}
	if strings.Count(id, ".") > 1 {
		a.Technique, a.SubTechnique = ocsfUID{id[:strings.LastIndexByte(id, '.')]}, ocsfUID{id}
	}
	return a
}

func confidenceID(confidence float64) int {
	const low, medium, high = 1, 2, 3
	switch {
	case confidence >= 0.8:
		return high
	case confidence >= 0.5:
		return medium
	case confidence > 0:
		return low
	}
	return 0
}
