package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aidr/aidr/schema"
)

// Transcripts are most of what the store moves, and this codec is the faster.
var messageCodec = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsontext.PreserveRawStrings(true))

// ContentDigest is the Content that ev's manifest would have.
func ContentDigest(ev *schema.AgentEvent) (string, error) {
	h := sha256.New()
	var buf bytes.Buffer
	for i := range ev.Messages {
		if err := writeMessage(&buf, &ev.Messages[i]); err != nil {
			return "", err
		}
		_, _ = buf.WriteTo(h) // a hash cannot fail
	}
	return finishDigest(h, ev), nil
}

func writeMessage(buf *bytes.Buffer, m *schema.Message) error {
	if err := json.MarshalWrite(buf, m, messageCodec); err != nil {
		return fmt.Errorf("encode message %d: %w", m.Seq, err)
	}
	return buf.WriteByte('\n')
}

// finishDigest adds to a hash of the messages the rest of what bears on a verdict.
func finishDigest(h hash.Hash, ev *schema.AgentEvent) string {
	for _, g := range ev.Gaps {
		_, _ = fmt.Fprintln(h, "gap", g.Line, g.Reason)
	}
	for _, server := range ev.DeclaredServers {
		if server.Digest != "" {
			_, _ = fmt.Fprintln(h, "server", server.Name, server.Digest)
		}
	}
	return hex.EncodeToString(h.Sum(nil)[:digestBytes])
}
