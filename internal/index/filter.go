package index

import (
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/schema"
)

// Filter picks sessions by their latest verdict. A zero field picks all.
type Filter struct {
	Verdicts                                     []schema.Outcome
	Source, Host, User, Method, Technique, Cause string
	// SessionID is the agent's own id, which a session's threads share.
	SessionID string
	// Server is the name of an MCP server that the session called.
	Server string
	// Since and Until bound when the session began.
	Since, Until time.Time
	// Ruled and Unruled keep only the sessions that an analyst has, or has not, ruled on.
	Ruled, Unruled bool
	// Gaps keeps only the sessions of which a part could not be read.
	Gaps bool
	// StaleAgainst keeps only the verdicts made with other rules than these, or, if
	// a model judged, with other prompts or guidance.
	StaleAgainst *schema.Digests
	// Limit and Offset choose a page.
	Limit, Offset int
}

// clause builds a WHERE clause and its arguments.
type clause struct {
	terms []string
	args  []any
}

// and adds a term, in which each ? stands for the next of args.
func (c *clause) and(term string, args ...any) {
	for _, arg := range args {
		c.args = append(c.args, arg)
		term = strings.Replace(term, "?", "$"+strconv.Itoa(len(c.args)), 1)
	}
	c.terms = append(c.terms, term)
}

func (c *clause) String() string {
	if len(c.terms) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(c.terms, " AND ")
}

func (f Filter) where() *clause {
	c := new(clause)
	if len(f.Verdicts) > 0 {
		weights := make([]string, len(f.Verdicts))
		for i, v := range f.Verdicts {
			weights[i] = strconv.Itoa(v.Rank())
		}
		c.and("weight IN (" + strings.Join(weights, ", ") + ")")
	}
	for _, equal := range [][2]string{
		{"source", f.Source}, {"host", f.Host}, {"account", f.User},
		{"method", f.Method}, {"technique", f.Technique}, {"cause", f.Cause}, {"session_id", f.SessionID},
	} {
		if equal[1] != "" {
			c.and(equal[0]+" = ?", text(equal[1]))
		}
	}
	if f.Server != "" {
		c.and("id IN (SELECT id FROM servers WHERE name = ?)", text(f.Server))
	}
	if !f.Since.IsZero() {
		c.and("started >= ?", f.Since.UnixMilli())
	}
	if !f.Until.IsZero() {
		c.and("started < ?", f.Until.UnixMilli())
	}
	if f.Ruled {
		c.and("ruling <> ''")
	}
	if f.Unruled {
		c.and("ruling = ''")
	}
	if f.Gaps {
		c.and("gaps > 0")
	}
	if d := f.StaleAgainst; d != nil && d.Models == "" {
		c.and("rules <> ?", d.Rules)
	} else if d != nil {
		c.and("(rules <> ? OR (models <> '' AND (prompts <> ? OR guidance <> ?)))", d.Rules, d.Prompts, d.Guidance)
	}
	return c
}

func (f Filter) page() string {
	const all = 1 << 40 // SQLite has no OFFSET without a LIMIT
	limit := int64(f.Limit)
	if limit <= 0 {
		limit = all
	}
	return " ORDER BY weight DESC, started DESC, id LIMIT " + strconv.FormatInt(limit, 10) + " OFFSET " + strconv.Itoa(max(f.Offset, 0))
}
