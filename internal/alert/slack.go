package alert

import (
	"fmt"
	"regexp"
	"strings"
)

// Slack draws plain_text as it is, so a transcript cannot format, link or mention there.
type slackMessage struct {
	Text        string       `json:"text"`
	Blocks      []slackBlock `json:"blocks"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

var (
	slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// domainDot is the dot before a name's last label. Broken there, an attacker's
	// address is not made a link by any client that takes Slack's form.
	domainDot = regexp.MustCompile(`(\w)\.([A-Za-z]{2,}(?:$|[^\w.]|\.(?:$|\W)))`)
)

func slackForm(p Payload) slackMessage {
	d := p.Data
	m := slackMessage{Text: "aidr: a test"}
	add := func(block, text string) {
		const longestBlock = 3000
		text = slackEscaper.Replace(defang(text))
		m.Blocks = append(m.Blocks, slackBlock{block, slackText{"plain_text", strings.ToValidUTF8(text[:min(len(text), longestBlock)], "")}})
	}
	if p.Type == typeTest {
		add("section", d.Explanation)
		return m
	}
	m.Text = fmt.Sprintf("aidr: %s agent session", d.Verdict)
	add("header", m.Text)
	if d.Explanation != "" {
		add("section", d.Explanation)
	}
	add("section", fmt.Sprintf("%s, run by %s on %s. Judged by %s.\nSee the proof: aidr show %s", d.Source, d.User, d.Host, d.Method, d.ID))
	if d.URL != "" {
		m.Blocks = append(m.Blocks, slackBlock{"section", slackText{"mrkdwn", "<" + slackEscaper.Replace(d.URL) + "|Open it in the console>"}})
	}
	return m
}

func defang(text string) string {
	return domainDot.ReplaceAllString(strings.ReplaceAll(text, "://", "[://]"), "$1[.]$2")
}
