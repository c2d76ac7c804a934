package ledger

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/schema"
)

// Format is the version of the entry, head and database formats.
const Format = 1

const (
	entryPurpose = "ledger entry"
	headPurpose  = "ledger head"
)

var genesisHash = strings.Repeat("0", 64)

// Record is what a writer asks the ledger to keep.
type Record struct {
	// ID must be new to the ledger. Empty means NewID.
	ID string
	// Kind names the Body's type, such as "guard.decision".
	Kind string
	// Subject groups entries for look-up, such as by session. It may be empty.
	Subject string
	// Body is stored as JSON. The caller redacts it: nothing can be taken out later.
	Body any
}

// Entry is a record in its place in the chain.
type Entry struct {
	Format int `json:"format"`
	// Seq counts from 1, with no gaps.
	Seq       int64           `json:"seq"`
	ID        string          `json:"id"`
	Time      time.Time       `json:"ts"`
	Kind      string          `json:"kind"`
	Subject   string          `json:"subject"`
	Record    json.RawMessage `json:"record"`
	PrevHash  string          `json:"prev_hash"`
	Hash      string          `json:"entry_hash"`
	Signature string          `json:"signature"`
}

// NewID returns a random id that is short enough to type.
func NewID() string {
	var b [8]byte
	_, _ = rand.Read(b[:]) // never fails
	return hex.EncodeToString(b[:])
}

// Decode reads the entry's record into v.
func (e Entry) Decode(v any) error {
	if err := json.Unmarshal(e.Record, v); err != nil {
		return fmt.Errorf("read ledger entry %d: %w", e.Seq, err)
	}
	return nil
}

// Check returns a *BrokenError unless e is exactly what the owner of key signed.
func (e Entry) Check(key PublicKey) error {
	if err := e.checkHash(); err != nil {
		return err
	}
	if !key.Verify(entryPurpose, []byte(e.Hash), e.Signature) {
		return &BrokenError{e.Seq, FaultSignature, "it was not signed by key " + key.ID()}
	}
	return nil
}

func (e Entry) checkHash() error {
	if e.Hash != e.digest() {
		return &BrokenError{e.Seq, FaultContent, "its content does not match its hash"}
	}
	return nil
}

func (e Entry) digest() string {
	return schema.Digest(strconv.Itoa(e.Format), strconv.FormatInt(e.Seq, 10), e.ID,
		e.Time.Format(time.RFC3339Nano), e.Kind, e.Subject, string(e.Record), e.PrevHash)
}

// Fault is the way in which a ledger is broken.
type Fault string

// The faults.
const (
	FaultContent   Fault = "content"   // an entry was edited
	FaultLink      Fault = "link"      // entries were removed, added or reordered
	FaultSignature Fault = "signature" // an entry was signed by another key
	FaultHead      Fault = "head"      // the tail was cut or rewritten, or the head is not genuine
)

// BrokenError says where a ledger stops being trustworthy.
type BrokenError struct {
	Seq    int64  `json:"broken_at"`
	Fault  Fault  `json:"reason"`
	Detail string `json:"detail"`
}

func (e *BrokenError) Error() string {
	return fmt.Sprintf("the ledger is broken at entry %d: %s", e.Seq, e.Detail)
}
