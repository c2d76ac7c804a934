package console

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/aidr/aidr/internal/console/signin"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/schema"
)

type signInPage struct {
	Code, Next, Problem string
}

// signInForm does not use up a link, since a chat program may fetch it for a preview.
func (c *console) signInForm(r *request) (http.Handler, error) {
	query := r.URL.Query()
	return c.page(r, "signin", "Sign in", signInPage{Code: query.Get("code"), Next: query.Get("next")}), nil
}

func (c *console) signIn(r *request) (http.Handler, error) {
	next := ownPath(r.field("next"))
	who, err := c.identify(r)
	if errors.Is(err, signin.ErrRefused) {
		if _, again := c.visitor(r); again == nil { // the same link, opened twice
			return redirect(next, flash{}), nil
		}
		err = server.Errorf(http.StatusUnauthorized, "this link has been used, or has expired")
	}
	if err != nil {
		e := server.Explain(err)
		if e.Status >= http.StatusInternalServerError {
			return nil, err
		}
		p := c.page(r, "signin", "Sign in", signInPage{Next: next, Problem: sentence(e.Message)})
		p.status = e.Status
		return p, nil
	}
	secret, err := c.desk.Begin(r.Context(), who)
	if err != nil {
		return nil, err
	}
	r.Visitor = who
	c.audit(r, "signed in")
	http.SetCookie(r.writer, c.cookie(r, secret, int(signin.SessionLife.Seconds())))
	return redirect(next, flash{}), nil
}

func (c *console) identify(r *request) (signin.Visitor, error) {
	if code := r.field("code"); code != "" {
		return c.desk.Redeem(r.Context(), code)
	}
	token, err := c.Authenticate(r.Request, strings.TrimSpace(r.field("token")), fleet.Read)
	return signin.Visitor{Name: token.Name, Role: token.Role, TokenID: token.ID}, err
}

func (c *console) signOut(r *request) (http.Handler, error) {
	gone := c.cookie(r, "", -1)
	if cookie, err := r.Cookie(gone.Name); err == nil {
		if err := c.desk.End(r.Context(), cookie.Value); err != nil {
			return nil, err
		}
	}
	http.SetCookie(r.writer, gone)
	return redirect("/signin", flash{}), nil
}

func (c *console) visitor(r *request) (signin.Visitor, error) {
	cookie, err := r.Cookie(c.cookie(r, "", 0).Name)
	if err != nil {
		return signin.Visitor{}, signin.ErrRefused
	}
	return c.desk.Session(r.Context(), cookie.Value)
}

// cookie is named for the address, since two consoles on one host share their cookies.
// It is Lax so that a link in an alert opens its page.
func (c *console) cookie(r *request, secret string, seconds int) *http.Cookie {
	cookie := &http.Cookie{
		Name: "aidr_" + schema.Digest(r.Host)[:8], Value: secret, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.TLS != nil || c.Config.Serve.BehindProxy,
	}
	if cookie.Secure {
		cookie.Name = "__Host-" + cookie.Name
	}
	return cookie
}

func toSignIn(r *request) http.Handler {
	query := url.Values{}
	if r.Method == http.MethodGet && r.URL.Path != "/" {
		query.Set("next", r.URL.RequestURI())
	}
	return redirect(address("/signin", query), flash{})
}

// ownPath returns to if it is a page of this server, and otherwise the first page.
func ownPath(to string) string {
	if u, err := url.Parse(to); err != nil || !strings.HasPrefix(to, "/") || strings.HasPrefix(to, "//") || strings.Contains(u.Path, `\`) {
		return "/"
	}
	return to
}
