package fleet

// These are the bodies that pass between a host and the server. The server's
// openapi.yaml describes them for other clients.

// EnrolRequest asks for a host's own token.
type EnrolRequest struct {
	Name string `json:"name"`
	// Installation is random, and known to the host alone.
	Installation string `json:"installation"`
}

// Enrolled answers an EnrolRequest.
type Enrolled struct {
	HostID string `json:"host_id"`
	Name   string `json:"name"`
	Token  string `json:"token"`
	// Key keys the fingerprints of secrets, across the fleet.
	Key []byte `json:"key"`
}

// Limits answers a Report.
type Limits struct {
	MaxBodyBytes int64 `json:"max_body_bytes"`
}

// Accepted says that a session is stored, and that Temporal will see it judged.
type Accepted struct {
	ID string `json:"id"`
	// Queued is false if the session's verdict already covers what was sent.
	Queued bool `json:"queued"`
}

// Digests name source snapshots.
type Digests struct {
	Digests []string `json:"digests"`
}

// DecisionList holds forwarded decisions.
type DecisionList struct {
	Decisions []Decision `json:"decisions"`
}

// Failure is the body of every error.
type Failure struct {
	Error string `json:"error"`
}

// Issued is a new token with its secret, which is shown this once.
type Issued struct {
	Token
	Secret string `json:"token"`
}
