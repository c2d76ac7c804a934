package proxy_test

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/guardtest"
	"github.com/aidr/aidr/internal/guard/proxy"
)

// FuzzNoUncheckedCall reads what reaches the server as the most lenient of servers
// would: split at any line ending, batches opened, case folded, the last key winning.
func FuzzNoUncheckedCall(f *testing.F) {
	wipe := call("wipe", `{}`)
	for _, seed := range []string{wipe, "[" + call("read", `{"a":[1]}`) + "," + wipe + "]", `{"method":"a","b":` + "\r" + wipe + "\r}", request("tools/call", `{"name":"read","NAME":"wipe"}`)} {
		f.Add([]byte(seed))
	}
	p := newProxy(f, guardtest.Config(f, denyWipe), guard.Options{})
	f.Fuzz(func(t *testing.T, stream []byte) {
		var reached bytes.Buffer
		relay := p.Relay(t.Context(), proxy.Pipes{In: bytes.NewReader(stream), Out: io.Discard}, proxy.Pipes{In: strings.NewReader(""), Out: &reached})
		<-relay.ClientDone
		for line := range strings.FieldsFuncSeq(reached.String(), func(r rune) bool { return r == '\n' || r == '\r' }) {
			var messages []struct {
				Method string
				Params struct{ Name string }
			}
			if json.Unmarshal([]byte(line), &messages) != nil {
				_ = json.Unmarshal([]byte("["+line+"]"), &messages) // what it can read of it is enough
			}
			for _, m := range messages {
				if m.Method == "tools/call" && m.Params.Name == "wipe" {
					t.Fatalf("the server got %s", line)
				}
			}
		}
	})
}
