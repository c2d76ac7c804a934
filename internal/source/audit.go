package source

import "github.com/aidr/aidr/schema"

// Version changes whenever the same snapshot could give another audit.
const Version = "0"

// Audit judges a snapshot. It is pure, so it leaves JudgedAt for its caller.
func Audit(snap Snapshot, _ []Pattern) schema.Audit {
	return Unread(schema.Server{Name: snap.Server, Digest: snap.Digest(), Missing: "no parser reads its language"})
}

// Unread is the audit of a server whose code could not be read.
func Unread(server schema.Server) schema.Audit {
	return schema.Audit{
		Format: Format, Server: server.Name, Digest: server.Digest, Verdict: schema.Inconclusive, Method: schema.ByEvidence,
		Explanation: "Its code was not read: " + server.Missing + ".",
		Findings:    []schema.Finding{}, Gaps: []schema.Gap{{Reason: server.Missing}},
	}
}
