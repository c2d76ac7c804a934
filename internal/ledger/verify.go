package ledger

import (
	"context"
	"errors"
	"fmt"
	"iter"
)

// Integrity is what checking a ledger found.
type Integrity struct {
	OK bool `json:"ok"`
	// Entries counts those that hold, and Head is the hash of the last of them.
	Entries int64  `json:"entries"`
	Head    string `json:"head"`
	KeyID   string `json:"key_id"`
	// Broken is the first fault, unless OK.
	Broken *BrokenError `json:"broken,omitempty"`
}

// Verify checks that entries are an unbroken chain from the first, signed by key,
// which passes through every one of heads. An error means that they could not be read.
func Verify(entries iter.Seq2[Entry, error], key PublicKey, heads ...Head) (Integrity, error) {
	in := Integrity{Head: genesisHash, KeyID: key.ID()}
	err := in.walk(entries, key, heads)
	if errors.As(err, &in.Broken) {
		return in, nil
	}
	in.OK = err == nil
	return in, err
}

func (in *Integrity) walk(entries iter.Seq2[Entry, error], key PublicKey, heads []Head) error {
	hashAt := map[int64]string{0: genesisHash}
	for e, err := range entries {
		if err != nil {
			return err
		}
		if err := in.follow(e, func(e Entry) error { return e.Check(key) }); err != nil {
			return err
		}
		for _, h := range heads {
			if h.Entries == e.Seq {
				hashAt[e.Seq] = e.Hash
			}
		}
	}
	for _, h := range heads {
		switch err := h.check(key); {
		case err != nil:
			return err
		case h.Entries > in.Entries:
			return h.cutAt(in.Entries)
		case h.Hash != hashAt[h.Entries]:
			return h.rewritten()
		}
	}
	return nil
}

func (in *Integrity) follow(e Entry, check func(Entry) error) error {
	next := in.Entries + 1
	if e.Seq != next {
		return &BrokenError{next, FaultLink, fmt.Sprintf("entry %d stands in its place, so entries were removed or reordered", e.Seq)}
	}
	if err := check(e); err != nil {
		return err
	}
	if e.PrevHash != in.Head {
		return &BrokenError{next, FaultLink, "it does not follow from the entry before it"}
	}
	in.Entries, in.Head = e.Seq, e.Hash
	return nil
}

// CheckChain reads the whole ledger and returns an error if it is broken anywhere.
// It is many times quicker than Verify: the hashes tie every entry to the signed last
// one, so it leaves the other signatures out.
func (l *Ledger) CheckChain(ctx context.Context) error {
	head, err := l.Head(ctx)
	if err != nil {
		return err
	}
	in := Integrity{Head: genesisHash}
	for e, err := range l.Entries(ctx, Query{Before: head.Entries + 1}) {
		if err == nil {
			err = in.follow(e, Entry.checkHash)
		}
		if broken := new(BrokenError); errors.As(err, &broken) {
			return fmt.Errorf("%w; %s", err, repairAdvice(l.dir))
		} else if err != nil {
			return err
		}
	}
	return nil
}
