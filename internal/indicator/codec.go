package indicator

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"
)

// Append packs indicators onto b, with each time as a step from the one before.
func Append(b []byte, found []Indicator) []byte {
	var last int64
	for _, in := range found {
		b = append(b, byte(slices.Index(kinds, in.Kind)), byte(in.Outcome.Rank()))
		b = binary.AppendVarint(b, int64(in.Seq))
		b, last = binary.AppendVarint(b, in.Time.UnixMilli()-last), in.Time.UnixMilli()
		for _, s := range [...]string{in.Value, in.Version, in.Ecosystem} {
			b = append(binary.AppendVarint(b, int64(len(s))), s...)
		}
	}
	return b
}

// Unpack reads what Append wrote.
func Unpack(b []byte) ([]Indicator, error) {
	all, at, damaged := string(b), 0, false
	number := func() int64 {
		n, size := binary.Varint(b[at:])
		at, damaged = at+max(size, 0), damaged || size <= 0
		return n
	}
	var found []Indicator
	for last := int64(0); at < len(b) && !damaged; {
		if damaged = at+2 > len(b) || int(b[at]) >= len(kinds) || int(b[at+1]) >= len(outcomes); damaged {
			break
		}
		in := Indicator{Kind: kinds[b[at]], Outcome: outcomes[b[at+1]]}
		at += 2
		in.Seq = int(number())
		last += number()
		in.Time = time.UnixMilli(last).UTC()
		for _, s := range [...]*string{&in.Value, &in.Version, &in.Ecosystem} {
			if size := number(); size < 0 || size > int64(len(b)-at) {
				damaged = true
			} else {
				*s, at = all[at:at+int(size)], at+int(size)
			}
		}
		found = append(found, in)
	}
	if damaged {
		return nil, errors.New("a list of indicators is damaged")
	}
	return found, nil
}

// AppendTerms packs terms onto b.
func AppendTerms(b []byte, terms []Term) []byte {
	for _, t := range terms {
		b = binary.LittleEndian.AppendUint32(b, uint32(t))
	}
	return b
}

// UnpackTerms reads what AppendTerms wrote.
func UnpackTerms(b []byte) []Term {
	terms := make([]Term, len(b)/4)
	for i := range terms {
		terms[i] = Term(binary.LittleEndian.Uint32(b[4*i:]))
	}
	return terms
}
