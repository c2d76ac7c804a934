package schema

// ReanalysisInput starts the Reanalysis workflow.
type ReanalysisInput struct {
	// RequestID tells this request from every other. A session answers it once.
	RequestID string    `json:"request_id"`
	Select    Selection `json:"select"`
	Settings  Settings  `json:"settings"`
	// Rate caps the sessions signalled each second. Zero means no cap.
	Rate float64 `json:"rate,omitempty"`
	// Progress is carried across continue-as-new. Callers leave it zero.
	Progress ReanalysisProgress `json:"progress,omitzero"`
}

// Selection picks the sessions to re-analyse. Exactly one field is set.
type Selection struct {
	IDs []string `json:"ids,omitempty"`
	All bool     `json:"all,omitempty"`
	// Stale picks the verdicts made with other rules, prompts or guidance than today's.
	Stale bool `json:"stale,omitempty"`
	// Query is a Temporal visibility query over the search attributes.
	Query string `json:"query,omitempty"`
	// Server picks the sessions whose verdict this server's condemnation could change.
	Server string `json:"server,omitempty"`
}

// ReanalysisProgress answers QueryProgress, and is the workflow's result.
type ReanalysisProgress struct {
	// List is the stored list of ids, once it is fixed.
	List  Ref `json:"list,omitempty"`
	Total int `json:"total"`
	// Done counts the sessions that were dealt with, and Failed those of them that
	// got no new verdict.
	Done   int `json:"done"`
	Failed int `json:"failed"`
}

// ReanalysisWorkflowID is the id of the Reanalysis workflow for a request.
func ReanalysisWorkflowID(requestID string) string { return "reanalysis/" + requestID }
