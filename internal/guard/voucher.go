package guard

import (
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

func (g *Guard) vouch(c Call) error { return replaceFile(g.voucherPath(c), []byte(g.policy.Path)) }

func (g *Guard) takeVoucher(c Call) (vouched, samePolicy bool) {
	path := g.voucherPath(c)
	info, err := os.Stat(path)
	if err != nil {
		return false, false
	}
	policyPath, err := os.ReadFile(path)
	if err != nil || os.Remove(path) != nil || time.Since(info.ModTime()) > voucherLife {
		return false, false
	}
	return true, string(policyPath) == g.policy.Path
}
