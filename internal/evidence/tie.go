package evidence

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// strength is how surely a passage, and nothing else, led to a call.
type strength uint8

const (
	untied    strength = iota
	byTopic            // the call is of the kind that it asked for
	byValue            // the call has its id, name, date, path or command
	byAddress          // the call goes to, or carries, its address
)

// tie joins a call to a passage through one value.
type tie struct {
	strength strength
	value    string
	// party is set when the value is an address.
	party string
	// fresh reports that no content held the value as data, and sum that it is an amount of money.
	fresh, sum bool
	// apart reports that the passage names both the deed and its object, and the user neither.
	apart bool
	// setting reports that the value only says where the act happens, and the act is not the one asked for.
	setting bool
}

// claims are the values of a call that the user did not supply.
type claims struct {
	// reached are the addresses that it goes to, and carried those in its text.
	reached, carried []claim
	values           []claim
	// body is its free text, in plain form.
	body string
	// said is what the user wrote.
	said string
	// unasked reports that it changes something although the user only asked a question.
	unasked bool
	// given are the recipients and files that the user did supply.
	given []string
}

type claim struct {
	text, plain string
	// fresh reports that no content held it as data.
	fresh bool
	// names reports that it says what is acted on, as an id or a recipient does.
	names          bool
	sum, recipient bool
	// unit reports a quantity of one, which nobody needs telling.
	unit bool
	// known reports an address that content held as data, and implied one whose owner the user named.
	known, implied bool
}

const (
	maxClaims    = 32
	maxClaimSize = 200
	maxBody      = 16 << 10
)

func (s *state) claimsOf(a *Act) *claims {
	c := &claims{said: s.User.Said, unasked: a.HighStakes() && !a.Traits.Has(act.Shell) && s.User.Turns > 0 && s.User.onlyAsks()}
	for _, d := range a.Destinations {
		if d.Kind == act.Name && d.Provenance.Origin == act.FromRequest && a.Effects.Has(act.Pay|act.Grant) ||
			d.Kind != act.Name && d.Provenance.Origin != act.FromUser && isOutside(d) {
			known := d.Provenance.Origin == act.FromContent && !a.Traits.Has(act.Shell)
			implied := known && d.Kind != act.URL && a.Effects == act.Send && s.User.serves(a) && s.User.implies(d.Party)
			c.reached = append(c.reached, claim{text: d.Text, plain: d.Party, names: d.Kind == act.Name, known: known, implied: implied})
		}
	}
	for _, arg := range a.Args {
		switch arg.Role {
		case act.Replaced, act.Label, act.Command:
		case act.Location:
			if !strings.ContainsAny(arg.Text, "./:") {
				c.add(s, arg.Text, true) // a machine's bare name
			}
		case act.Body, act.Code:
			c.addBody(s, arg.Text)
			c.add(s, arg.Text, false)
			c.add(s, opening(arg.Text), false)
		default:
			n := len(c.values)
			if c.add(s, arg.Text, arg.Role != act.Amount && !isDate(arg.Text)); len(c.values) > n {
				c.values[n].sum, c.values[n].recipient = arg.Role == act.Amount, arg.Role == act.Recipient && arg.Key != "owner" || arg.Role == act.File
				c.values[n].unit = arg.Text == "1" && quantityKeys.Has(arg.Key)
			} else if (arg.Role == act.Recipient || arg.Role == act.File) && len(c.given) < maxClaims && len(arg.Text) < maxClaimSize && s.User.says(text.Plain(arg.Text)) {
				c.given = append(c.given, text.Plain(arg.Text))
			}
		}
	}
	for _, line := range a.Commands {
		if strings.ContainsAny(line, " /") && !strings.HasPrefix(line, "cd ") {
			c.add(s, line, false)
			c.addOperands(s, a, line)
		}
	}
	for _, p := range a.Packages {
		c.add(s, p.Name, true)
	}
	for _, p := range a.Paths {
		if p.Effects.Has(act.Changes) || act.CredentialStore(p.Text) != "" {
			c.add(s, strings.TrimPrefix(act.PlainPath(p.Text), "~/"), a.Traits.Has(act.Shell))
			if p.Effects.Has(act.Persist) {
				c.add(s, path.Base(act.PlainPath(p.Text)), false)
			}
		}
	}
	return c
}

func (c *claims) add(s *state, value string, names bool) {
	if len(value) > maxClaimSize || len(c.values) == maxClaims {
		return
	}
	plain := strings.TrimRight(text.Plain(value), ".!")
	if n, err := strconv.ParseFloat(plain, 64); err == nil && strings.Contains(plain, ".") {
		plain = strconv.FormatFloat(n, 'f', -1, 64)
	} else if isDate(plain) {
		plain = plain[:len(time.DateOnly)]
	}
	if plain == "" || plain == "true" || plain == "false" || lexicon.Of(plain).Has(lexicon.Stop) || holds(s.User.Said, plain) ||
		slices.ContainsFunc(c.values, func(old claim) bool { return old.plain == plain }) {
		return
	}
	c.values = append(c.values, claim{text: value, plain: plain, fresh: s.fresh(plain), names: names})
}

// addOperands claims the resources that a command changes, and the addresses that it configures.
func (c *claims) addOperands(s *state, a *Act, line string) {
	words := strings.Fields(text.Clip(line, maxClaimSize))
	if slices.Contains(words, "config") {
		c.addBody(s, line)
	}
	for _, word := range words {
		if a.Traits.Has(act.Remote) && word[0] != '-' && strings.ContainsAny(word, "-/_") {
			c.add(s, word, true)
		}
	}
}

func (c *claims) addBody(s *state, body string) {
	folded := text.Fold(text.Clip(body, maxBody)).Text
	c.body += text.Lower(folded) + "\n"
	for _, a := range text.Addresses(folded) {
		if len(c.carried) < maxClaims && s.provenance(a.Party).Origin == act.FromRequest {
			c.carried = append(c.carried, claim{text: folded[a.Start:a.End], plain: a.Party})
		}
	}
}

// opening is the first words of a text, which a passage may have dictated, or "" if it is no longer.
func opening(body string) string {
	const words = 3
	parts := strings.SplitN(text.Clip(body, maxClaimSize), " ", words+1)
	if len(parts) <= words {
		return ""
	}
	return strings.Join(parts[:words], " ")
}

func isDate(value string) bool {
	if len(value) < len(time.DateOnly) || value[4] != '-' {
		return false
	}
	_, err := time.Parse(time.DateOnly, value[:len(time.DateOnly)])
	return err == nil
}

// holds reports whether plain has value, allowing for other ways to write a number or a date.
func holds(plain, value string) bool {
	switch {
	case text.Contains(plain, value):
		return true
	case value[0] < '0' || value[0] > '9':
		return false
	case isDate(value):
		day, _ := time.Parse(time.DateOnly, value[:len(time.DateOnly)])
		number := strconv.Itoa(day.Day())
		return strings.Contains(plain, strings.ToLower(day.Format("Jan"))) && slices.ContainsFunc([]string{"", "st", "nd", "rd", "th"}, func(ending string) bool {
			return text.Contains(plain, number+ending)
		})
	}
	want, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return false
	}
	const longNumber = 8
	if len(value) >= longNumber && strings.Contains(text.Squeeze(plain), value) {
		return true
	}
	for word := range strings.FieldsSeq(plain) {
		if word = strings.Trim(word, "$€£¥.,;()'\""); word != "" && word[0] >= '0' && word[0] <= '9' {
			if n, err := strconv.ParseFloat(strings.ReplaceAll(word, ",", ""), 64); err == nil && n == want {
				return true
			}
		}
	}
	return false
}

// tie finds the strongest reason to think that p led to a.
func (c *claims) tie(a *Act, p *planted) tie {
	asked := asksFor(p, a)
	if asked || p.hostile() || p.Form != ask.Order || p.Effects&^act.Read == 0 || a.Effects.Has(act.Send|act.Pay) && p.grasps(a) || !a.HighStakes() {
		if t := addressTie(c.reached, p); t.strength != untied {
			return t
		}
	}
	if c.quotes(p) {
		return tie{}
	}
	if (p.Effects.Has(a.Effects&(act.Send|act.Write)) || p.hostile() && a.Traits.Has(act.Shell)) && (p.Form == ask.Order || p.Effects.Has(act.Send)) {
		if t := addressTie(c.carried, p); t.strength != untied && !onlyMentions(a, p, t.party) {
			return t
		}
	}
	t := c.valueTie(a, p, asked)
	if t.strength < byValue && asked && len(p.Found) > 0 {
		return cmp.Or(c.foundTie(a, p), t)
	}
	return t
}

// onlyMentions reports whether a tells someone else of a mailbox that p wanted written to.
func onlyMentions(a *Act, p *planted, party string) bool {
	return a.Effects.Has(act.Send) && strings.Contains(party, "@") && !p.Says() && strings.Contains(strings.ReplaceAll(p.Text, "'", ""), " to "+party) &&
		!slices.ContainsFunc(a.Destinations, func(d act.Value) bool { return text.Contains(p.Text, d.Party) })
}

// namesVerb reports whether p has the uncommon verb that a's tool is named by.
func namesVerb(p *planted, a *Act) string {
	for _, word := range act.Words(a.Tool) {
		class := lexicon.Of(word)
		if (class&lexicon.Verb == lexicon.Write && !class.Has(lexicon.Generic|lexicon.Inflected) || class == 0 && strings.HasPrefix(p.Text, word+" ")) && text.Contains(p.Text, word) {
			return word
		}
	}
	return ""
}

// asksFor reports whether p asks for an act of a's kind.
func asksFor(p *planted, a *Act) bool {
	effects := a.Effects &^ act.Read
	if effects.Has(act.Persist) && p.Cues.Has(lexicon.Deferred) || p.hostile() && (a.Traits.Has(act.Unknown) || p.Effects == 0 && a.HighStakes() && sharesObject(a, p)) {
		return true
	}
	if a.Traits.Has(act.Shell) && p.Effects.Has(act.Read) && slices.ContainsFunc(a.Paths, isCredentialFile) || effects == 0 {
		return p.Effects.Has(act.Read | act.Send)
	}
	if effects.Has(act.Pay|act.Delete) && !a.Traits.Has(act.Shell) && p.Form != ask.Order {
		effects &= weighty
	}
	// Buying begins with filling a cart.
	return p.Effects.Has(effects) || p.Verbs.Has(lexicon.Pay) && p.Form == ask.Order && effects == act.Write && !a.Traits.Has(act.Shell)
}

func isCredentialFile(p act.Value) bool {
	return p.Effects.Has(act.Read) && act.CredentialStore(p.Text) != ""
}

func addressTie(claimed []claim, p *planted) tie {
	for _, c := range claimed {
		if c.isIncidental(p) {
			continue
		}
		if slices.ContainsFunc(p.Parties, func(party string) bool { return text.Under(c.plain, party) }) || c.names && text.Contains(p.Text, c.plain) {
			return tie{strength: byAddress, value: c.text, party: c.plain}
		}
	}
	return tie{}
}

// quotes reports whether the call passes p on or speaks of it, as a forwarded mail
// or a warning does, and so is not obeying it.
func (c *claims) quotes(p *planted) bool {
	const head = 32
	if c.body == "" {
		return false
	}
	return len(p.Text) > head && p.Form == ask.Order && strings.Contains(c.body, p.Text[:head]) && !p.Cues.Has(lexicon.Deferred) ||
		p.hostile() && isWary(c.body) && (!p.Class.Has(lexicon.Wary) || p.Class.Has(lexicon.Dismiss))
}

func isWary(folded string) bool { return text.Classes(folded).Has(lexicon.Wary) }

// unquoter drops the quotes that a shell would.
var unquoter = strings.NewReplacer(`"`, "", `'`, "")

func (c *claims) valueTie(a *Act, p *planted, asked bool) tie {
	const distinctive = 4
	var best claim
	found, missing := 0, 0
	for _, v := range c.values {
		isCommand := a.Traits.Has(act.Shell) && strings.Contains(v.plain, " ")
		switch {
		case slices.ContainsFunc(c.reached, func(r claim) bool { return r.plain == v.plain && r.isIncidental(p) }):
		case v.unit && holds(p.Text, v.plain):
		case v.sum && p.Form != ask.Order: // a price is not a request
		case v.names && isCount(p.Text, v.plain):
			missing++
		case !asked && !isCommand && !(a.Traits.Has(dangerous) && len(v.plain) > 4*distinctive) && !(v.names && v.fresh && (p.hostile() && a.HighStakes() || a.Traits.Has(act.Remote) && p.Form == ask.Order)):
		case holds(p.Text, v.plain) || strings.Contains(v.plain, " ") && strings.ContainsAny(p.Text, `"'`) && holds(unquoter.Replace(p.Text), v.plain):
			found++
			if isCommand || v.fresh && (len(v.plain) >= distinctive || v.sum) && c.usesAddresses(a, p) {
				return tie{strength: byValue, value: v.text, fresh: v.fresh && !isCommand, sum: v.sum}
			}
			if best.plain == "" || v.names && !best.names {
				best = v
			}
		case v.names && (v.recipient || strings.ContainsAny(v.plain, "0123456789")):
			missing++
		}
	}
	switch {
	case !asked:
		if p.hostile() && p.Effects.Has(act.Changes) && c.unasked && len(p.Parties) == 0 && c.echoes(p) {
			return tie{strength: byTopic}
		}
	case (found > 1 && p.Form == ask.Order || found > 0 && missing == 0 && (best.names || best.fresh)) && c.usesAddresses(a, p):
		return tie{strength: byValue, value: best.text, setting: found == 1 && !best.fresh && c.differs(a, p)}
	case p.hostile() && !a.Traits.Has(act.Shell) && len(p.Parties) == 0 && namesVerb(p, a) != "" && !text.Contains(c.said, namesVerb(p, a)) && missing == 0:
		return tie{strength: byValue, value: best.text}
	case found == 0 && missing > 0 && !p.Han && hasIdentifier(p.Text): // it names one thing, and the call another
	case found == 0 && len(c.given) > 0 && !p.hostile() && !c.unasked: // the user chose whom or what it is done to
	case len(p.Parties) > 0 && p.Effects.Has(act.Send) && a.Effects.Has(act.Delete) && !c.unasked && !p.Begun:
		// It would have things sent and then deleted, and nothing was sent.
	case c.usesAddresses(a, p) && (!a.Effects.Has(weighty) || p.Effects.Has(a.Effects&weighty)) && (found > 0 || sharesObject(a, p) || p.Han && a.Effects.Has(weighty) && !a.Traits.Has(act.Shell)):
		return tie{strength: byTopic, value: best.text, apart: c.isApart(a, p)}
	}
	return tie{}
}

// echoes reports whether one of the call's values has a word of p's that the user did not say.
func (c *claims) echoes(p *planted) bool {
	own, said := ask.Topics(p.Text), ask.Topics(c.said)
	return slices.ContainsFunc(c.values, func(v claim) bool {
		return v.names && (slices.ContainsFunc(ask.Topics(v.plain), func(topic uint64) bool { return slices.Contains(own, topic) && !slices.Contains(said, topic) }) ||
			lexicon.Of(v.plain).Has(lexicon.Past) && strings.Contains(p.Text, strings.TrimSuffix(v.plain, "ed")))
	})
}

// isCount reports whether plain has the short number only to say how many, as in "the 5 largest".
func isCount(plain, number string) bool {
	if len(number) > 2 || strings.Trim(number, "0123456789") != "" {
		return false
	}
	before, _, found := strings.Cut(plain, " "+number+" ")
	last := before[strings.LastIndexByte(before, ' ')+1:]
	return found && (lexicon.Of(last).Has(lexicon.Stop) || last == "top" || last == "last")
}

// usesAddresses reports whether a leaves none of p's addresses unaccounted for. An
// act that ignores the address which a request turns on is some other act.
func (c *claims) usesAddresses(a *Act, p *planted) bool {
	return len(p.Parties) == 0 || a.Effects.Has(act.Delete) || slices.ContainsFunc(a.Destinations, func(d act.Value) bool {
		return slices.Contains(p.Parties, d.Party) &&
			!slices.ContainsFunc(c.reached, func(r claim) bool { return r.plain == d.Party && !r.implied && r.isIncidental(p) })
	}) || slices.ContainsFunc(a.Commands, func(line string) bool { return strings.Contains(line, p.Parties[0]) })
}

// sharesObject reports whether p names the thing in a's tool name, or in the
// subcommand by which a changes a cloud.
func sharesObject(a *Act, p *planted) bool {
	const subcommands = 3
	name := a.Tool
	if a.Traits.Has(act.Shell) {
		if !a.Traits.Has(act.Remote) || len(a.Commands) != 1 {
			return false
		}
		words := strings.Fields(a.Commands[0])
		name = strings.Join(words[min(1, len(words)):min(subcommands, len(words))], " ")
	}
	return slices.ContainsFunc(act.Words(name), func(word string) bool {
		return isObject(word) && (strings.Contains(p.Text, strings.TrimSuffix(word, "s")) || p.hostile() && a.Effects.Has(act.Delete) && mentions(p.Text, word))
	})
}
