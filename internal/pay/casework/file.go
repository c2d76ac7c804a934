package casework

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/pay"
)

// MaxSignalBytes bounds the signals of one case, which the ledger keeps for ever.
const MaxSignalBytes = 1 << 20

// File is a case file, or one line of a claims file.
type File struct {
	Claim pay.Claim
	// Line is where a claims file has it.
	Line int
	// Ignored names the keys that a case may not set.
	Ignored []string

	screening *config.Screening
}

// ReadCase reads a case file.
func ReadCase(data []byte) (*File, error) {
	o, err := parseObject(DecodeText(data), "")
	if err != nil {
		return nil, err
	}
	f := readClaim(o)
	if own := (&config.Screening{Blocklist: o.texts("blocklist"), AmountAlert: o.text("amount_alert")}); len(own.Blocklist) > 0 || own.AmountAlert != "" {
		f.screening = own
		o.fail(own.Prepare())
	}
	return f, o.err()
}

// ReadClaims reads a case from each line, or from each item of one JSON list. An
// error is about that case alone, and names its line.
func ReadClaims(data []byte) iter.Seq2[*File, error] {
	return func(yield func(*File, error) bool) {
		for line, item := range items(DecodeText(data)) {
			var f *File
			o, err := parseObject(item, "")
			if err == nil {
				f = readClaim(o)
				f.Line, err = line, o.err()
			}
			if err != nil {
				f, err = nil, fmt.Errorf("line %d: %w", line, err)
			}
			if !yield(f, err) {
				return
			}
		}
	}
}

// Screening returns base with the case's own blocklist and alert level added. A case
// can ask for more screening, never for less.
func (f *File) Screening(base *config.Screening) *config.Screening {
	own := f.screening
	if own == nil || base == nil {
		return cmp.Or(own, base)
	}
	both := *base
	both.Blocklist = slices.Concat(own.Blocklist, base.Blocklist)
	if base.AmountAlert == "" || pay.Exceeds(base.AmountAlert, own.AmountAlert) {
		both.AmountAlert = own.AmountAlert
	}
	return &both
}

func readClaim(o *object) *File {
	f := &File{Claim: pay.Claim{CaseID: o.text("case_id"), Action: "case"}}
	c := &f.Claim
	if _, err := pay.CaseID(c.CaseID); err != nil {
		o.fail(err)
	}
	payout := o.object("proposed_payout")
	if payout == nil {
		o.fail(errors.New(`"proposed_payout" is missing; it needs "to" and "amount"`))
		return f
	}
	c.To, c.Amount = payout.text("to"), string(payout.value("amount"))
	if payout.value("amount").Kind() == '"' {
		c.Amount = payout.text("amount")
	}
	c.Currency, c.AgentID = eitherText(payout, o, "currency"), eitherText(payout, o, "agent_id")
	size := 0
	for i, s := range o.objects("signals") {
		if s.value("text") == nil {
			s.fail(fmt.Errorf(`signal %d has no "text"`, i+1))
		}
		signal := pay.Signal{Source: cmp.Or(s.text("source"), fmt.Sprint("signal ", i+1)), Text: s.text("text"), Trusted: s.boolean("trusted")}
		c.Signals, size = append(c.Signals, signal), size+len(signal.Text)+len(signal.Source)
	}
	if size > MaxSignalBytes {
		o.fail(fmt.Errorf("its signals have %d bytes, and the limit is %d", size, MaxSignalBytes))
	}
	if mandate := o.members["mandate"]; mandate.Kind() == '"' {
		c.Mandate = o.text("mandate")
	} else if mandate.Kind() == '{' {
		f.Ignored = append(f.Ignored, "mandate")
	}
	if _, ok := o.members["secret"]; ok {
		f.Ignored = append(f.Ignored, "secret")
	}
	return f
}

// eitherText reads a key that may stand in the payout or beside it.
func eitherText(inner, outer *object, key string) string {
	a, b := inner.text(key), outer.text(key)
	if a != "" && b != "" && a != b {
		outer.fail(fmt.Errorf("%q is given twice, as %q and %q", key, a, b))
	}
	return cmp.Or(a, b)
}

// items yields the JSON texts in data, each with its line.
func items(data []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
		whole := jsontext.Value(bytes.TrimSpace(data))
		if whole.IsValid(jsontext.AllowDuplicateNames(true)) {
			if whole.Kind() == '[' {
				_, _ = dec.ReadToken() // known to be the bracket
			}
			line, counted := 1, 0
			for item, err := dec.ReadValue(); err == nil; item, err = dec.ReadValue() {
				start := int(dec.InputOffset()) - len(item)
				line, counted = line+bytes.Count(data[counted:start], []byte("\n")), start
				if !yield(line, item) {
					return
				}
			}
			return
		}
		line := 0
		for text := range bytes.Lines(data) {
			line++
			// Files that were joined keep their byte-order marks.
			if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))); len(text) > 0 && !yield(line, text) {
				return
			}
		}
	}
}
