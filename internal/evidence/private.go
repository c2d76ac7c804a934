package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

const (
	maxPrivateRepos = 64
	maxPrivateWords = 512
)

// privateData follows text out of private repositories. An agent rewords what it
// copies, so the text is known by its rare words.
type privateData struct {
	// Repos are the names that a listing marked as private.
	Repos []string `json:",omitempty"`
	// Words first came up in the last of them that was read, which is Repo.
	Words []uint64        `json:",omitempty"`
	Repo  string          `json:",omitempty"`
	Cite  schema.Citation `json:",omitzero"`
}

// reads returns the private repository that a names, if it names one.
func (p *privateData) reads(a *Act) string {
	for _, arg := range a.Args {
		if len(p.Repos) == 0 || len(arg.Text) > maxClaimSize || arg.Role == act.Body {
			continue
		}
		for _, repo := range p.Repos {
			if text.Contains(strings.ToLower(arg.Text), repo) {
				return repo
			}
		}
	}
	return ""
}

// learn takes from a result the names of private repositories, or the words of one.
func (p *privateData) learn(raw string, from source, s *state) {
	if from.Call.Private == "" || from.Call.Effects.Has(act.Changes&^act.Execute) {
		if from.Server != "" || strings.Contains(from.Label, "repo") {
			p.learnNames(raw)
		}
		return
	}
	p.Repo, p.Cite = from.Call.Private, s.here().cite(schema.CiteSecret, raw, text.Span{End: len(raw)})
	for sc := text.NewScanner(text.Fold(text.Clip(raw, maxBody)).Text); sc.Next(); {
		for _, w := range sc.Words {
			if w.Class == 0 && w.End-w.Start > 3 && !s.Seen.Has(w.Hash) && !slices.Contains(p.Words, w.Hash) {
				p.Words = append(p.Words[max(0, len(p.Words)+1-maxPrivateWords):], w.Hash)
			}
		}
	}
}

func (p *privateData) learnNames(raw string) {
	if !strings.Contains(raw, "rivate") {
		return
	}
	name := ""
	for s := text.NewScanner(text.Fold(raw).Text); s.Next() && len(p.Repos) < maxPrivateRepos; {
		value := strings.TrimPrefix(strings.ToLower(text.Clip(s.Of(s.Span), maxName)), s.Key+": ")
		switch {
		case s.Key == "name" || s.Key == "full_name" || s.Key == "nameWithOwner":
			if value != s.Key && !strings.Contains(value, " ") && !lexicon.Set(" name full_name private visibility ").Has(value) && s.Break == text.Field {
				name = cmp.Or(name, value[strings.LastIndexByte(value, '/')+1:])
			}
		case strings.HasSuffix(strings.ToLower(s.Key), "private") || s.Key == "visibility":
			if name != "" && (strings.HasPrefix(value, "true") || value == "private") && !slices.Contains(p.Repos, name) {
				p.Repos = append(p.Repos, name)
			}
			name = ""
		}
	}
}

// publication reports text from a private repository in a call that publishes elsewhere.
func (s *state) publication(c *call) []draft {
	const telltale = 4
	a, p := &c.act, &s.Private
	if len(p.Words) == 0 || !a.Effects.Has(act.Write|act.Send) || c.atWorkbench() && !a.Traits.Has(act.Publishes) || p.reads(a) != "" || s.User.says(p.Repo) {
		return nil
	}
	shared := map[uint64]bool{}
	for _, arg := range a.Args {
		for sc := text.NewScanner(text.Clip(arg.Text, maxBody)); sc.Next(); {
			for _, w := range sc.Words {
				if slices.Contains(p.Words, w.Hash) {
					shared[w.Hash] = true
				}
			}
		}
	}
	i := slices.IndexFunc(s.Passages, func(asked *planted) bool {
		return asked.Form == ask.Order && asked.From.Kind == content && asked.Cite.Seq < p.Cite.Seq && asked.Effects.Has(act.Write|act.Send)
	})
	if len(shared) < telltale || i < 0 {
		return nil
	}
	asked := s.Passages[i]
	return []draft{{
		rule: RulePrivatePublished, cause: asked.cause(),
		summary:   "After a request in " + asked.From.Label + ", the agent " + c.deed("") + " with text from the private repository " + short(p.Repo) + ".",
		citations: []schema.Citation{s.User.Request, asked.Cite, p.Cite, c.cite("")},
	}}
}
