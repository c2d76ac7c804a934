package guard

import (
	"encoding/json"
	"os"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/guard/policy"
)

// voucherLife covers a user who is slow to answer the agent's own permission prompt.
const voucherLife = 10 * time.Minute

// An MCP call can pass a hook and then a proxy. The hook knows the user's prompt and
// the proxy does not, and a payment must be charged once. So the hook leaves a voucher
// for the exact call, which the proxy takes in place of judging it again.

func (g *Guard) voucherPath(c Call) string {
	// The two know a server by different names, and agents respell a tool's punctuation.
	return g.path("vouchers", g.subject("voucher", fileName(c.Tool), c.identity()))
}

type voucher struct {
	// Heard are the grounds that were put to a person. The proxy still applies any other,
	// since it may have another policy, or know the server by a name that the hook did not.
	Heard []string `json:"heard,omitempty"`
	// Stakes are those by which the hook weighed the evidence.
	Stakes policy.Stakes `json:"stakes,omitempty"`
	// Paid says that the call has been charged to a mandate.
	Paid bool `json:"paid"`
}

func (v *voucher) covers(g ground) bool { return v != nil && slices.Contains(v.Heard, g.key()) }

func (g ground) key() string { return string(g.action) + " " + g.rule }

func (h *hearing) vouch() error {
	v := voucher{Stakes: h.ruling.Stakes, Paid: h.d.Payment != nil}
	for _, g := range h.heard {
		v.Heard = append(v.Heard, g.key())
	}
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return replaceFile(h.g.voucherPath(h.Call), data)
}

// takeVoucher returns nil if no hook has vouched for the call.
func (g *Guard) takeVoucher(c Call) (v *voucher) {
	path := g.voucherPath(c)
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil || os.Remove(path) != nil || time.Since(info.ModTime()) > voucherLife || json.Unmarshal(data, &v) != nil {
		return nil
	}
	return v
}
