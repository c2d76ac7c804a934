package schema

// ServerAuditInput starts the ServerAudit workflow.
type ServerAuditInput struct {
	// Server has the digest of a snapshot that is in the store.
	Server   Server   `json:"server"`
	Settings Settings `json:"settings"`
	// Apart keeps the result from the user's own records: the server is not listed or
	// condemned, and no session is re-analysed.
	Apart bool `json:"apart,omitempty"`
}

// ServerAuditResult is the small facts of an audit, which is itself in the store.
type ServerAuditResult struct {
	// Server and Apart repeat the input, for a caller that joined another's run.
	Server  string  `json:"server"`
	Apart   bool    `json:"apart,omitempty"`
	Verdict Outcome `json:"verdict"`
	Method  Method  `json:"method"`
	// Reanalysis is the request that has the users of a condemned server judged again.
	Reanalysis string `json:"reanalysis,omitempty"`
}
