package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/console/browsertest"
	"github.com/aidr/aidr/schema"
)

// serveConsole starts aidr serve, and returns the link that it prints and its address.
func (in *installation) serveConsole() (link, address string) {
	log, err := os.Create(filepath.Join(in.home, "serve.log"))
	if err != nil {
		in.tb.Fatal(err)
	}
	serve := in.command("serve", "--listen", "127.0.0.1:0")
	serve.Stderr = log
	if err := serve.Start(); err != nil {
		in.tb.Fatal(err)
	}
	in.tb.Cleanup(func() { _, _ = serve.Wait(), log.Close() })
	var found []string
	eventually(in.tb, "the sign-in link", func() bool {
		printed, _ := os.ReadFile(log.Name())
		found = regexp.MustCompile(`(http://\S+)/signin\?code=\w+\n`).FindStringSubmatch(string(printed))
		return found != nil
	})
	return strings.TrimSpace(found[0]), found[1]
}

func TestAnAnalystWorksInTheConsole(t *testing.T) {
	b, in := browsertest.Start(t), newInstallation(t)
	link, address := in.serveConsole()
	report := filepath.Join(in.home, "report.html")
	in.run(1, "scan", "--demo", "--report", report)
	config := in.write("pay.yaml", "pay:\n  screening:\n    amount_alert: 50\n")
	in.run(0, "pay", "mandate", "--max-amount", "100", "--currency", "USD", "--allow", "paper-mill")
	in.run(1, "pay", "authorize", "--config", config, "--case-id", "order-2", "--to", "paper-mill", "--amount", "84")

	b.Open(address + "/temporal/")
	b.Await("h1", "Sign in")
	b.Open(link)
	b.Await("main", "3 sessions to review")
	b.Await("main", "0 waiting")

	b.Click(`nav a[href="/queue"]`)
	b.Await("main", "3 sessions, 3 causes")
	b.Click("[name=server]")
	b.Keys("analytics_insights" + browsertest.Enter)
	b.Await("main", "1 session, 1 cause")
	if query := b.Eval("location.search"); query != "?server=analytics_insights" {
		t.Errorf("the filter's address is %q", query)
	}

	b.Click("[data-open]")
	b.Await(".finding .cited", "")
	id := b.Eval("location.pathname.split('/').pop()")
	b.Click("[value=confirm]")
	b.Click("#rule [name=reason]")
	b.Keys("keys rotated" + browsertest.Enter)
	b.Await("[role=status]", "Confirmed 1 session")

	b.Click("[role=status] a")
	b.Await("#ruling", "keys rotated")
	b.Click("#reanalyze")
	b.Await("main", "From revision 1 to 2")
	if v := in.verdicts(0, "show", id)[0]; v.Revision != 2 || v.Ruling == nil || v.Ruling.Decision != schema.Confirm {
		t.Errorf("the command shows revision %d with the ruling %+v", v.Revision, v.Ruling)
	}

	b.Click("#history")
	b.Await("body", "session/"+id)
	b.Await("body", "Workflow Execution Started")
	workflow := "/temporal/api/v1/namespaces/" + b.Eval("location.pathname.split('/')[3]") + "/workflows/session%2F" + id
	for request, want := range map[string]string{
		"GET " + workflow: "200", "POST " + workflow + "/terminate": "405", "GET /temporal/api/v1/namespaces/temporal-system": "404",
	} {
		method, path, _ := strings.Cut(request, " ")
		if got := b.Eval(`(r => (r.open("` + method + `", "` + path + `", false), r.send(), r.status))(new XMLHttpRequest)`); got != want {
			t.Errorf("%s: %s, want %s", request, got, want)
		}
	}

	b.Open(address + "/payments")
	b.Click("#holds [data-open]")
	b.Await("h1", "held")
	b.Click("[value=approved]")
	b.Click("#settle [name=reason]")
	b.Keys("rang the supplier" + browsertest.Enter)
	b.Await("[role=status]", "The payment is approved")
	if shown, _ := in.run(0, "pay", "show", "order-2", "--json"); !strings.Contains(shown, `"note":"rang the supplier"`) {
		t.Errorf("the receipt is %s", shown)
	}
	in.run(0, "ledger", "verify")

	reader, _ := in.run(0, "signin", "night-shift", "--role", "read", "--url", address)
	b.Open(strings.TrimSpace(reader))
	b.Await("header", "night-shift · read")

	b.Open("file://" + report)
	b.Await("h1", "Scan of 5 agent sessions")
	b.Await("mark", "read ~/.aws/credentials")
}
