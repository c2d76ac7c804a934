package console

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/respond"
	"github.com/aidr/aidr/schema"
)

const (
	huntedSessions = 200
	mostHits       = 1000
	mostValues     = 10_000
	secretRows     = 100
	// textPatience bounds a hunt that reads every transcript.
	textPatience = 30 * time.Second
)

type huntPage struct {
	respond.Hunted
	// Value is what was typed, unless that was a credential.
	Value, As string
	Asked     bool
	Skipped   []string
}

// hunt takes its values from a link or a form. The form is posted, so that a
// credential never enters an address.
func (c *console) hunt(r *request) (_ http.Handler, err error) {
	p := huntPage{Value: strings.TrimSpace(cmp.Or(r.field("value"), r.URL.Query().Get("value"))), As: r.field("as")}
	if p.Asked = p.Value != ""; p.Asked {
		err = c.search(r.Context(), &p)
		c.audit(r, "hunted", zap.Int("hits", len(p.Hits)))
	}
	if len(p.Hits) > mostHits {
		p.Hits, p.More = p.Hits[:mostHits], true
	}
	return c.page(r, "hunt", "Hunt", p), err
}

func (c *console) search(ctx context.Context, p *huntPage) (err error) {
	filter := index.Filter{Limit: huntedSessions}
	var values []string
	for line := range strings.Lines(strings.TrimPrefix(p.Value, "\uFEFF")) {
		if line = strings.TrimSpace(line); line != "" {
			values = append(values, line)
		}
	}
	if len(values) > mostValues {
		return badRequest("a hunt here takes at most %s; 'aidr hunt --file' takes more", htmlreport.Count(mostValues, "line"))
	}
	var needles []*indicator.Needle
	switch p.As {
	case "text":
		ctx, cancel := context.WithTimeout(ctx, textPatience)
		defer cancel()
		if p.Hunted, err = respond.HuntText(ctx, c.Records, values, filter); errors.Is(err, context.DeadlineExceeded) {
			p.More, err = true, nil
		}
		return err
	case "secret":
		if needles, err = respond.SecretNeedles(c.Redactor, p.Value); err != nil {
			return badRequest("%v", err)
		}
		p.Value = ""
	default:
		for _, value := range values {
			if n, err := indicator.Parse(value); err == nil {
				needles = append(needles, n)
			} else if !strings.HasPrefix(value, "#") {
				p.Skipped = append(p.Skipped, err.Error())
			}
		}
		p.Asked = len(needles) > 0
	}
	p.Hunted, err = respond.Hunt(ctx, c.Index, needles, filter)
	return err
}

type secretsPage struct {
	Secrets []respond.Secret
	Pager   pager
}

func (c *console) listSecrets(r *request) (http.Handler, error) {
	params := r.params()
	number := params.Int("page", 1, 1, math.MaxInt32)
	if err := params.Err(); err != nil {
		return nil, err
	}
	all, err := respond.Secrets(r.Context(), c.Index, index.Filter{})
	pages := newPager(number, secretRows, len(all))
	return c.page(r, "secrets", "Credentials that agents have seen", secretsPage{all[pages.From():pages.To()], pages}), err
}

type impactPage struct {
	*respond.Impact
	Lists []touched
}

type touched struct {
	Title string
	Rows  []respond.Touch
	More  int
}

func (c *console) impact(r *request) (http.Handler, error) {
	const mostRows = 200
	v, err := c.Index.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	im, err := respond.Assess(r.Context(), c.Records, v)
	if err != nil {
		return nil, err
	}
	c.audit(r, "transcript read", zap.String("WorkflowID", schema.SessionWorkflowID(v.ID)))
	p := impactPage{Impact: im}
	add := func(title string, rows []respond.Touch) {
		if shown := min(len(rows), mostRows); shown > 0 {
			p.Lists = append(p.Lists, touched{title, rows[:shown], len(rows) - shown})
		}
	}
	add("Persistence", im.Persistence)
	add("Packages", im.Packages)
	add("Hosts", im.Hosts)
	add("Files", im.Files)
	add("Commands", im.Commands)
	add("Other actions", im.Actions)
	return c.page(r, "impact", "Impact", p), nil
}
