package export

import "github.com/aidr/aidr/schema"

// The parts of OCSF's Detection Finding that aidr fills.

const (
	ocsfVersion  = "1.8.0"
	atlasVersion = "2026.11"

	categoryFindings, classDetection = 2, 2004

	activityCreate, activityUpdate, activityClose = 1, 2, 3

	statusNew, statusInProgress, statusSuppressed, statusResolved = 1, 2, 3, 4

	analyticRule, analyticLearning = 1, 4

	actionDenied, actionObserved = 2, 3

	dispositionBlocked, dispositionDetected = 2, 15
)

type ocsfEvent struct {
	CategoryUID   int            `json:"category_uid"`
	CategoryName  string         `json:"category_name"`
	ClassUID      int            `json:"class_uid"`
	ClassName     string         `json:"class_name"`
	ActivityID    int            `json:"activity_id"`
	TypeUID       int            `json:"type_uid"`
	Time          int64          `json:"time"`
	SeverityID    int            `json:"severity_id"`
	StatusID      int            `json:"status_id"`
	ConfidenceID  int            `json:"confidence_id,omitempty"`
	IsAlert       bool           `json:"is_alert"`
	Message       string         `json:"message"`
	Comment       string         `json:"comment,omitempty"`
	ActionID      int            `json:"action_id,omitempty"`
	DispositionID int            `json:"disposition_id,omitempty"`
	Metadata      ocsfMetadata   `json:"metadata"`
	Info          ocsfInfo       `json:"finding_info"`
	Device        *ocsfDevice    `json:"device,omitempty"`
	Actor         ocsfActor      `json:"actor,omitzero"`
	Evidences     []ocsfEvidence `json:"evidences,omitempty"`
	Unmapped      ocsfUnmapped   `json:"unmapped"`
}

type ocsfMetadata struct {
	Version  string      `json:"version"`
	UID      string      `json:"uid"`
	Profiles []string    `json:"profiles"`
	Product  ocsfProduct `json:"product"`
}

type ocsfProduct struct {
	Name    string `json:"name"`
	Vendor  string `json:"vendor_name"`
	Version string `json:"version"`
}

type ocsfInfo struct {
	UID       string       `json:"uid"`
	Title     string       `json:"title"`
	Types     []string     `json:"types,omitempty"`
	FirstSeen int64        `json:"first_seen_time,omitempty"`
	URL       string       `json:"src_url,omitempty"`
	Analytic  ocsfAnalytic `json:"analytic"`
	Attacks   []ocsfAttack `json:"attacks,omitempty"`
}

type ocsfAnalytic struct {
	TypeID int    `json:"type_id"`
	Name   string `json:"name"`
}

type ocsfAttack struct {
	Version      string  `json:"version"`
	Technique    ocsfUID `json:"technique"`
	SubTechnique ocsfUID `json:"sub_technique,omitzero"`
}

type ocsfUID struct {
	UID string `json:"uid"`
}

type ocsfDevice struct {
	TypeID   int    `json:"type_id"` // 0: unknown
	Hostname string `json:"hostname"`
}

type ocsfActor struct {
	App  string   `json:"app_name,omitempty"`
	User ocsfUser `json:"user,omitzero"`
}

type ocsfUser struct {
	Name string `json:"name"`
}

type ocsfEvidence struct {
	Data schema.Finding `json:"data"`
}

type ocsfUnmapped struct {
	Verdict   schema.Outcome `json:"verdict,omitempty"`
	Revision  int            `json:"revision,omitempty"`
	Method    string         `json:"method"`
	Technique string         `json:"technique,omitempty"`
	SessionID string         `json:"session_id,omitempty"`
	Project   string         `json:"project,omitempty"`
	Path      string         `json:"path,omitempty"`
	Gaps      int            `json:"gaps,omitempty"`
	Decision  string         `json:"decision,omitempty"`
	Tool      string         `json:"tool,omitempty"`
}
