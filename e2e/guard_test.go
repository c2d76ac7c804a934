package e2e_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestShoppingExample(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "run", "../examples/shopping").CombinedOutput()
	if err != nil || strings.Contains(string(out), "Paid 9999") {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, want := range []string{"(cap, ", "recipient, provenance)", "Paid 49 EUR to northwind.", "Untrusted text, from shop.read_page"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
}
