package guard

import (
	"encoding/json"
	"os"
	"time"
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
	// Policy is the hook's policy file. A proxy with another still applies its own.
	Policy string `json:"policy"`
	// Paid says that the call has been charged to a mandate.
	Paid bool `json:"paid"`
}

func (g *Guard) vouch(c Call, paid bool) error {
	data, err := json.Marshal(voucher{Policy: g.policy.Path, Paid: paid})
	if err != nil {
		return err
	}
	return replaceFile(g.voucherPath(c), data)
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
