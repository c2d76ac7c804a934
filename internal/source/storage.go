package source

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Scope is the part of the store that holds snapshots and audits.
const Scope = "source"

// snapshotRecord leads from a snapshot's digest to its compressed blob.
type snapshotRecord struct {
	Format int        `json:"format"`
	Blob   schema.Ref `json:"blob"`
}

// Save stores snap and returns its digest. Saving the same code again writes nothing.
func Save(ctx context.Context, st *store.Store, snap Snapshot) (string, error) {
	digest := snap.Digest()
	if present, err := st.Has(ctx, snapshotKey(digest)); err != nil || present {
		return digest, err
	}
	snap.Format = Format
	blob, err := st.PutJSON(ctx, Scope+"/blobs", snap)
	if err != nil {
		return "", err
	}
	return digest, st.Write(ctx, snapshotKey(digest), snapshotRecord{Format, blob})
}

// Load returns the snapshot named by digest, or store.ErrNotFound. Its Server is
// the name that the code was first saved under.
func Load(ctx context.Context, st *store.Store, digest string) (Snapshot, error) {
	var record snapshotRecord
	if err := st.Read(ctx, snapshotKey(digest), &record); err != nil {
		return Snapshot{}, err
	}
	if err := checkFormat("the snapshot "+ShortDigest(digest), record.Format); err != nil {
		return Snapshot{}, err
	}
	var snap Snapshot
	return snap, st.GetJSON(ctx, record.Blob, &snap)
}

// AuditID names the audit of one snapshot under one set of rules and one model.
func AuditID(digest string, settings schema.Settings) string {
	var model, guidance string
	if Inspected(settings) {
		model, guidance = settings.Inspector.Name, settings.Guidance.Digest()
	}
	return digest + "-" + schema.Digest(Version, evidence.Version, settings.Rules.Digest(), model, guidance)[:16]
}

// Inspected reports whether the Inspector judges audits under settings.
func Inspected(settings schema.Settings) bool {
	return settings.Inspector != nil && !settings.Off.SourceLens
}

// StoredAudit returns the audit that was made of a snapshot under settings, or
// store.ErrNotFound.
func StoredAudit(ctx context.Context, st *store.Store, digest string, settings schema.Settings) (schema.Audit, error) {
	var audit schema.Audit
	if err := st.Read(ctx, auditKey(digest, settings), &audit); err != nil {
		return schema.Audit{}, err
	}
	return audit, checkFormat("the audit of "+ShortDigest(digest), audit.Format)
}

// SaveAudit keeps audit for StoredAudit.
func SaveAudit(ctx context.Context, st *store.Store, audit schema.Audit, settings schema.Settings) error {
	return st.Write(ctx, auditKey(audit.Digest, settings), audit)
}

// EvidenceAudit returns the stored audit with no model, and makes it if there is none.
func EvidenceAudit(ctx context.Context, st *store.Store, server schema.Server, settings schema.Settings, now time.Time) (schema.Audit, error) {
	settings = settings.WithoutModels()
	audit, err := StoredAudit(ctx, st, server.Digest, settings)
	if !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrUnreadable) {
		return audit, err
	}
	if audit, err = AuditStored(ctx, st, server, settings); err != nil {
		return audit, err
	}
	audit.JudgedAt = now.UTC()
	if present, err := st.Has(ctx, snapshotKey(server.Digest)); err != nil || !present {
		return audit, err // the snapshot may yet arrive
	}
	return audit, SaveAudit(ctx, st, audit, settings)
}

// AuditStored audits a stored snapshot with the patterns that settings refer to,
// and with no model. A snapshot that is not in the store is inconclusive.
func AuditStored(ctx context.Context, st *store.Store, server schema.Server, settings schema.Settings) (schema.Audit, error) {
	var set rules.Set
	if settings.Rules != "" {
		if err := st.GetJSON(ctx, settings.Rules, &set); err != nil {
			return schema.Audit{}, fmt.Errorf("load the rules: %w", err)
		}
	}
	patterns, err := ParsePatterns(set.Patterns)
	if err != nil {
		return schema.Audit{}, err
	}
	snap, err := Load(ctx, st, server.Digest)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable) {
		server.Missing = "its snapshot cannot be read from the store"
		return Unread(server), nil
	}
	if err != nil {
		return schema.Audit{}, err
	}
	snap.Server = server.Name
	return Audit(snap, patterns), nil
}

// ShortDigest is the start of a digest, as people are shown it.
func ShortDigest(digest string) string { return digest[:min(len(digest), 12)] }

func snapshotKey(digest string) string { return Scope + "/snapshots/" + digest }

func auditKey(digest string, settings schema.Settings) string {
	return Scope + "/audits/" + AuditID(digest, settings)
}

func checkFormat(what string, found int) error {
	if found > Format {
		return fmt.Errorf("%s has format %d, and this aidr reads up to %d; upgrade aidr", what, found, Format)
	}
	return nil
}
