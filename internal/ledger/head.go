package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/aidr/aidr/schema"
)

// Head is a signed statement of how far the ledger reached. A chain alone cannot
// show that its tail is missing; a head that is kept elsewhere can.
type Head struct {
	Format    int       `json:"format"`
	Entries   int64     `json:"entries"`
	Hash      string    `json:"head"`
	Time      time.Time `json:"ts"`
	Signature string    `json:"signature"`
}

// ReadHead reads a head from a JSON file. It does not check the signature.
func ReadHead(path string) (Head, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Head{}, fmt.Errorf("read the signed head: %w", err)
	}
	var h Head
	if err := json.Unmarshal(trimBOM(data), &h); err != nil || h.Signature == "" {
		return Head{}, fmt.Errorf("%s is not a signed head, as 'aidr ledger head' prints", path)
	}
	return h, nil
}

func (h Head) message() []byte {
	return []byte(schema.Digest(strconv.Itoa(h.Format), strconv.FormatInt(h.Entries, 10), h.Hash, h.Time.Format(time.RFC3339Nano)))
}

func (h Head) check(key PublicKey) error {
	if !key.Verify(headPurpose, h.message(), h.Signature) {
		return &BrokenError{h.Entries, FaultHead, "the head was changed, or not signed by key " + key.ID()}
	}
	return nil
}

func (h Head) cutAt(entries int64) error {
	return &BrokenError{entries + 1, FaultHead, fmt.Sprintf("it ends after entry %d, but a signed head reaches entry %d", entries, h.Entries)}
}

func (h Head) rewritten() error {
	return &BrokenError{h.Entries, FaultHead, "it is not the entry that a signed head names, so the history was rewritten"}
}

func signHead(s Signer, entries int64, hash string) Head {
	h := Head{Format: Format, Entries: entries, Hash: hash, Time: time.Now().UTC()}
	h.Signature = s.Sign(headPurpose, h.message())
	return h
}

// writeHead overwrites one disk sector in place, under the writers' lock. That is
// atomic without a second sync: a crash leaves an older head, which is still true.
func writeHead(dir string, h Head) error {
	const sector = 512
	data, err := json.Marshal(h)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(filepath.Join(dir, headFile), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(f, "%-*s\n", sector-1, data)
	if h.Entries == 0 { // a new file has no older head to fall back on
		err = errors.Join(err, f.Sync())
	}
	return errors.Join(err, f.Close())
}
