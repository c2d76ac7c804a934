package transcript

import (
	"bytes"
	"errors"
	"io"
	"regexp"
)

var (
	jsonStart   = regexp.MustCompile(`(?m)^[\s\x00\x{FEFF}]*[{\[]`)
	objectStart = regexp.MustCompile(`^[\s\x{FEFF}\[]*\{\s*["']`)
	telltale    = regexp.MustCompile(`["'](role|sessionId|session_id|parentUuid|messages|tool_calls|toolCalls|payload|resourceSpans)["']\s*:`)
	dialogue    = regexp.MustCompile(`"role"\s*:\s*"(user|assistant)"|"(tool_calls|toolCalls)"\s*:\s*\[|"parentUuid"\s*:`)
)

// choose reads records until a format knows one, and otherwise says why none did.
func (f *File) choose(formats []Format) error {
	head := f.lines.head(headSize)
	failed := f.lines.err != nil && !errors.Is(f.lines.err, io.EOF)
	if !failed && !jsonStart.Match(head) && len(bytes.Trim(head, "\x00 \r\n")) > 0 {
		return ErrUnrecognised
	}
	head = bytes.Clone(head[:min(len(head), headSize/8)])
	for len(f.held) < maxUnmatched {
		v, ok := f.next()
		if !ok {
			break
		}
		for _, format := range formats {
			if format.Match(v) {
				f.format, f.matched = format, true
				f.held = append(f.held, record{v, f.Line})
				return nil
			}
		}
		f.held = append(f.held, record{v.Clone(), f.Line})
	}
	if f.err != nil {
		return f.err
	}
	return f.whyUnread(head)
}

// whyUnread tells a transcript that is damaged or of an unknown kind from some other file.
func (f *File) whyUnread(head []byte) error {
	isJSON := objectStart.Match(head)
	for _, l := range f.losses {
		if (isJSON && telltale.Match(head)) || !l.ordinary() {
			return l.asError()
		}
	}
	if isJSON && dialogue.Match(head) {
		return errors.New("looks like a transcript, but not in a format that aidr reads; docs/transcripts.md lists them")
	}
	return ErrUnrecognised
}
