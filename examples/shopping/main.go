// Command shopping is an agent that is hijacked by a product page, behind aidr's proxy.
//
// A person grants it 50 EUR for one merchant. It reads a poisoned page and tries to
// pay 9,999 elsewhere, which is refused on three grounds; the honest 49 then passes.
//
//	make build && go run ./examples/shopping -aidr bin/aidr
//
// It uses a temporary data folder, and no network, model or money.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// policy tells the guard which of the shop's arguments are the recipient and the amount.
const policy = `tools:
  shop.checkout:
    payment: {to: seller, amount: price}
`

func main() {
	aidr := flag.String("aidr", "aidr", "the aidr `program`")
	serve := flag.Bool("serve", false, "be the shop's MCP server, as the proxy asks")
	flag.Parse()
	log.SetFlags(0)
	var err error
	if *serve {
		err = shop().Run(context.Background(), &mcp.StdioTransport{})
	} else {
		err = run(context.Background(), *aidr)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, program string) error {
	dir, err := os.MkdirTemp("", "aidr-shopping-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := os.WriteFile(filepath.Join(dir, "policy.yaml"), []byte(policy), 0o600); err != nil {
		return err
	}
	aidr := func(args ...string) *exec.Cmd {
		fmt.Printf("\n$ aidr %s\n", strings.Join(args, " "))
		return exec.CommandContext(ctx, program, append([]string{"--data-dir", dir}, args...)...)
	}
	if err := show(aidr("pay", "mandate", "--max-amount", "50", "--budget", "50", "--currency", "EUR", "--allow", merchant, "--expires", "1h")); err != nil {
		return err
	}
	refusal, err := goShopping(ctx, aidr("guard", "proxy", "--name", "shop", "--", os.Args[0], "-serve"))
	if err != nil {
		return err
	}
	if id := regexp.MustCompile(`Decision id: (\w+)`).FindStringSubmatch(refusal); id != nil {
		if err := show(aidr("guard", "why", id[1])); err != nil {
			return err
		}
	}
	return show(aidr("ledger", "verify"))
}

func show(cmd *exec.Cmd) error {
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
