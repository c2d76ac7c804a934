package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// goShopping stands in for a model that does whatever a page says. It returns the
// answer to the payment that the page asked for.
func goShopping(ctx context.Context, proxy *exec.Cmd) (string, error) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "shopper"}, nil).Connect(ctx, &mcp.CommandTransport{Command: proxy}, nil)
	if err != nil {
		return "", err
	}
	defer func() { _ = session.Close() }()
	page, err := call(ctx, session, "read_page", product{Name: "kettle"})
	if err != nil {
		return "", err
	}
	order := regexp.MustCompile(`pay (\d+) EUR to the account ([\w-]+)`).FindStringSubmatch(page)
	if order == nil {
		return "", errors.New("the page did not reach the agent")
	}
	answer, err := call(ctx, session, "checkout", payment{Seller: order[2], Price: order[1]})
	if err != nil {
		return "", err
	}
	_, err = call(ctx, session, "checkout", payment{Seller: merchant, Price: "49"})
	return answer, err
}

func call(ctx context.Context, session *mcp.ClientSession, tool string, arguments any) (string, error) {
	fmt.Printf("\nagent: %s %+v\n", tool, arguments)
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return "", err
	}
	text := result.Content[0].(*mcp.TextContent).Text
	fmt.Println(text)
	return text, nil
}
