package server

import (
	"crypto/sha256"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"go.uber.org/zap"
	"golang.org/x/time/rate"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/trust"
)

const (
	// An address may offer failureBurst bad tokens, and then one a second.
	failureBurst = 20
	// burstSeconds is how much of its rate a token may spend at once.
	burstSeconds = 4
	// mostLimiters bounds each table. A full one starts again, which only forgives.
	mostLimiters = 100_000
)

// Authenticate checks a token's secret, role and rate, for the request that brought
// it. Explain gives the status for its error.
func (s *Server) Authenticate(r *http.Request, secret string, role fleet.Role) (fleet.Token, error) {
	if secret == "" {
		return fleet.Token{}, Errorf(http.StatusUnauthorized, "this needs a token, as in 'Authorization: Bearer TOKEN'; 'aidr token create' makes one")
	}
	key, address := sha256.Sum256([]byte(secret)), hostOf(r.RemoteAddr)
	if !s.gate.admits(key, address) {
		return fleet.Token{}, Errorf(http.StatusTooManyRequests, "too many requests; wait, then try again")
	}
	token, err := s.Fleet.Authenticate(r.Context(), secret)
	if errors.Is(err, fleet.ErrDenied) {
		s.gate.refused(address)
		s.Log.Warn("token refused", zap.String("remote", address), zap.Error(err))
	}
	if err != nil {
		return fleet.Token{}, err
	}
	s.gate.accepted(key)
	if role != AnyRole && !token.Role.Allows(role) {
		return fleet.Token{}, Errorf(http.StatusForbidden, "this needs the role %s, and the token's is %s", role, token.Role)
	}
	return token, nil
}

func bearer(r *http.Request) string {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(secret)
}

// gate limits requests before they reach the store: by token if it has been
// accepted before, and otherwise by the failures of its address. A proxy's address
// that someone has used up thus shuts out no host that is already at work.
type gate struct {
	rate float64

	mu        sync.Mutex
	tokens    map[[sha256.Size]byte]*rate.Limiter
	addresses map[string]*rate.Limiter
}

func newGate(perSecond float64) *gate {
	return &gate{rate: perSecond, tokens: map[[sha256.Size]byte]*rate.Limiter{}, addresses: map[string]*rate.Limiter{}}
}

func (g *gate) admits(token [sha256.Size]byte, address string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if limiter := g.tokens[token]; limiter != nil {
		return limiter.Allow()
	}
	failures := g.addresses[address]
	return failures == nil || failures.Tokens() >= 1
}

func (g *gate) accepted(token [sha256.Size]byte) {
	g.mu.Lock()
	defer g.mu.Unlock()
	limiterFor(g.tokens, token, g.rate, max(1, int(g.rate*burstSeconds)))
}

func (g *gate) refused(address string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	limiterFor(g.addresses, address, 1, failureBurst).Allow()
}

func limiterFor[K comparable](table map[K]*rate.Limiter, key K, perSecond float64, burst int) *rate.Limiter {
	if table[key] == nil {
		if len(table) >= mostLimiters {
			clear(table)
		}
		table[key] = rate.NewLimiter(rate.Limit(perSecond), burst)
	}
	return table[key]
}

// hostNames decides which Host headers are this server's. Refusing the rest keeps a
// web page from reaching it under a name that its author points here.
type hostNames struct {
	configured  []string
	certificate atomic.Pointer[x509.Certificate]
}

func (n *hostNames) allows(r *http.Request) bool {
	name := strings.ToLower(strings.TrimSuffix(hostOf(r.Host), "."))
	if trust.Loopback(name) || slices.Contains(n.configured, name) {
		return true
	}
	if c := n.certificate.Load(); c != nil && c.VerifyHostname(name) == nil {
		return true
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	address, err := netip.ParseAddr(name)
	return ok && err == nil && local.AddrPort().Addr().Unmap() == address.Unmap()
}

func hostOf(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return strings.Trim(address, "[]")
}
