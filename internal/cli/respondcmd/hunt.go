package respondcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/respond"
	"github.com/aidr/aidr/internal/safetext"
)

const (
	// tableSessions is how many sessions a table shows unless --limit says otherwise. JSON gives all.
	tableSessions = 200
	maxList       = 64 << 20
)

type hunt struct {
	env          *app.Env
	files        []string
	secret, text bool
	// skipped counts the values of lists that could not be read.
	skipped int
}

func huntCommand(env *app.Env) *cobra.Command {
	h := &hunt{env: env}
	cmd := &cobra.Command{
		Use:   "hunt VALUE... | --file LIST | --secret",
		Short: "Find the sessions that met a domain, address, package, file or credential",
		Long: "Searches every scanned session, benign ones too, and says whether each value was only seen or acted on.\n" +
			"A value is a domain (with its subdomains), IP address or range, e-mail address, URL, package[@version],\n" +
			"program, path, MCP server or fingerprint, in any case, defanged or not. A prefix such as npm: or\n" +
			"program: narrows it.\n\nExits with 0 whether or not it finds any, and with 3 if a value or a session could not be searched.",
		Example: "  aidr hunt 'bad[.]example' left-pad@1.3.0\n  aidr hunt --file indicators.csv --since 30d\n  aidr hunt --secret < leaked-token.txt",
	}
	filters := view.AddFilterFlags(cmd)
	cmd.Flags().StringArrayVar(&h.files, "file", nil, "hunt for each value in this `list`; - is stdin")
	cmd.Flags().BoolVar(&h.secret, "secret", false, "read a credential from stdin, and hunt for its fingerprint")
	cmd.Flags().BoolVar(&h.text, "text", false, "take values as plain text, such as a phrase or a hash; reads every transcript")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		filter, err := filters.Filter()
		switch given := len(args)+len(h.files) > 0; {
		case err != nil:
			return err
		case h.secret && (given || h.text):
			return errors.New("--secret takes the credential on stdin, which keeps it out of your shell's history; give nothing else")
		case !h.secret && !given:
			return errors.New("give a value, --file or --secret; see 'aidr hunt --help'")
		case !env.JSON && !cmd.Flags().Changed("limit"):
			filter.Limit = tableSessions
		}
		return view.Read(cmd.Context(), env, func(r *records.Records) error {
			hunted, err := h.search(cmd.Context(), r, args, filter)
			if err != nil {
				return err
			}
			return h.report(cmd.Context(), r, hunted, filter)
		})
	}
	return cmd
}

func (h *hunt) search(ctx context.Context, r *records.Records, args []string, filter index.Filter) (respond.Hunted, error) {
	var needles []*indicator.Needle
	var texts []string
	redactor, err := h.redactor()
	switch {
	case err != nil:
	case h.secret:
		needles, err = h.readSecret(redactor)
	default:
		err = h.eachValue(args, func(value string) error {
			if h.text {
				texts = append(texts, value)
				return nil
			}
			n, err := respond.Needle(redactor, value)
			if err != nil {
				return fmt.Errorf("%w; --text finds any text", err)
			}
			needles = append(needles, n)
			return nil
		})
	}
	switch {
	case err != nil:
		return respond.Hunted{}, err
	case len(needles)+len(texts) == 0:
		return respond.Hunted{}, errors.New("the list has no value to hunt for")
	case h.text:
		return respond.HuntText(ctx, r, texts, filter)
	}
	return respond.Hunt(ctx, r.Index, needles, filter)
}

// redactor must be made after the records are open, which is when a fleet's key arrives.
func (h *hunt) redactor() (*redact.Redactor, error) {
	installation, err := h.env.Installation()
	if err != nil {
		return nil, err
	}
	cfg, _ := h.env.Config() // Installation has loaded it
	return redact.New(installation.Key, cfg.Redaction)
}

func (h *hunt) readSecret(redactor *redact.Redactor) ([]*indicator.Needle, error) {
	var data []byte
	var err error
	if f, ok := h.env.Stdin.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		h.env.Notef("Paste the credential and press Enter. It is not shown or kept.")
		data, err = term.ReadPassword(int(f.Fd()))
	} else {
		data, err = io.ReadAll(io.LimitReader(h.env.Stdin, 1<<20))
	}
	var credential string
	if err == nil {
		credential, err = indicator.DecodeText(data)
	}
	if err != nil {
		return nil, fmt.Errorf("read the credential: %w", err)
	}
	return respond.SecretNeedles(redactor, credential)
}

// eachValue stops at a bad argument. A bad line of a list costs only itself.
func (h *hunt) eachValue(args []string, take func(string) error) error {
	for _, value := range args {
		if strings.TrimSpace(value) == "" {
			return errors.New("a value is empty")
		} else if err := take(value); err != nil {
			return err
		}
	}
	for _, name := range h.files {
		entries, err := h.readList(name)
		if err != nil {
			return fmt.Errorf("read %s: %w", name, err)
		}
		for _, e := range entries {
			if err := take(e.Value); err != nil {
				h.skipped++
				h.env.Warnf("%s:%d: skipped: %v", name, e.Line, err)
			}
		}
	}
	return nil
}

func (h *hunt) readList(name string) ([]indicator.Entry, error) {
	from := h.env.Stdin
	if name != "-" {
		f, err := os.Open(name)
		if err != nil {
			return nil, errors.Unwrap(err)
		}
		defer f.Close()
		from = f
	}
	data, err := io.ReadAll(io.LimitReader(from, maxList+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxList {
		return nil, errors.New("it is over 64 MB: split it")
	}
	return indicator.ReadList(data)
}

func (h *hunt) report(ctx context.Context, r *records.Records, hunted respond.Hunted, filter index.Filter) error {
	if !h.env.JSON {
		h.table(hunted.Hits)
	} else if err := rows(h.env, hunted.Hits); err != nil {
		return err
	}
	met, acted := map[string]bool{}, map[string]bool{}
	for _, hit := range hunted.Hits {
		if met[hit.ID] = true; hit.Acted {
			acted[hit.ID] = true
		}
	}
	switch {
	case hunted.More:
		h.env.Notef("These are %s of more; --limit 0 lists all.", app.Count(len(met), "session"))
	case len(met) > 0 && h.text:
		h.env.Notef("Found in %s.", app.Count(len(met), "session"))
	case len(met) > 0:
		h.env.Notef("Found in %s, and acted on in %d.", app.Count(len(met), "session"), len(acted))
	default:
		filter.Limit = 0
		searched, err := r.Index.Total(ctx, filter)
		if err != nil {
			return err
		}
		h.env.Notef("Not found in %s. Only scanned sessions are searched: '%s' adds new ones.", app.Count(searched, "session"), h.env.Hint("scan"))
	}
	if warnUnread(h.env, hunted.Unsearched) || h.skipped > 0 {
		return app.Incomplete
	}
	return nil
}

// table puts acts first, and then the newest.
func (h *hunt) table(hits []respond.Hit) {
	if len(hits) == 0 {
		return
	}
	slices.SortStableFunc(hits, func(a, b respond.Hit) int {
		return cmp.Or(b.Outcome.Rank()-a.Outcome.Rank(), b.Timestamp.Compare(a.Timestamp))
	})
	table := [][]string{{"HOW", "TIME", "HOST", "USER", "ID", "MESSAGE", "KIND", "FOUND"}}
	for _, hit := range hits {
		how, found := "seen", hit.Found
		if hit.Acted {
			how = "acted: " + string(hit.Outcome)
		}
		if hit.Possible {
			found += " (version unknown)"
		}
		table = append(table, []string{
			how, view.Time(hit.Timestamp), safetext.Line(hit.Host, 32), safetext.Line(hit.User, 20), view.ID(hit.ID), strconv.Itoa(hit.Seq), string(hit.Kind), found,
		})
	}
	view.Table(h.env, table)
}
