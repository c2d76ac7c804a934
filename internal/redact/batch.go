package redact

import (
	"cmp"
	"encoding/json"
)

// maxRounds bounds the repeats that make redaction idempotent. A marker or a
// decoded run changes its neighbours' context, so changed text is scanned again.
const maxRounds = 8

// item is one string of a batch.
type item struct {
	text *string
	// name is the JSON key or flag that the string is the value of, if any.
	name string
	// layer is nil for the many strings that hold nothing.
	layer *layer
	spans []span
	// scanned and searched say that the text was scanned, and searched for known secrets, as it is now.
	scanned, searched bool
}

// redact rewrites texts and docs together, so that what one reveals applies to all.
func (r *Redactor) redact(k *known, texts []*string, docs []*json.RawMessage) (changed bool) {
	parsed := make([]document, len(docs))
	size := len(texts)
	for i, doc := range docs {
		parsed[i] = parseDocument(*doc)
		size += len(parsed[i].values)
	}
	items := make([]item, 0, size)
	for _, text := range texts {
		if len(*text) > 0 {
			items = append(items, item{text: text})
		}
	}
	for _, d := range parsed {
		for i := range d.values {
			items = append(items, item{text: &d.values[i].text, name: d.values[i].name})
		}
	}
	for round := 0; round < maxRounds && r.round(k, items); round++ {
		changed = true
	}
	if changed {
		for i, d := range parsed {
			*docs[i] = d.write(*docs[i])
		}
	}
	return changed
}

// round scans the items that are new or changed, and rewrites what it finds.
func (r *Redactor) round(k *known, items []item) (changed bool) {
	learnt := k.size()
	s := scanner{Redactor: r}
	for i := range items {
		it := &items[i]
		if !it.scanned {
			it.scanned, it.layer = true, nil
			if l := s.scanItem(*it.text, it.name); len(l.spans) > 0 || len(l.inner) > 0 {
				it.layer = new(l)
				it.spans = l.resolve(nil)
				k.learn(it.spans, it.name != "")
			}
		}
	}
	for i := range items {
		// An item that was searched before needs it again only for new secrets.
		if it := &items[i]; k.size() > learnt || k.size() > 0 && !it.searched {
			it.spans, it.searched = cmp.Or(it.layer, &layer{text: *it.text}).resolve(k), true
			k.countWords(it.spans)
		}
	}
	for i := range items {
		if it := &items[i]; len(it.spans) > 0 {
			if text := k.render(*it.text, it.spans); text != *it.text {
				*it.text, it.scanned, it.searched, changed = text, false, false, true
			}
			it.spans = nil
		}
	}
	return changed
}
