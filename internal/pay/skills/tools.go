package skills

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type tool struct {
	name, description string
	params            []param
	readOnly          bool
	run               func(context.Context, arguments) (any, error)
}

type param struct {
	name, description string
	// or is a second JSON type that it may have, beside string.
	or       string
	optional bool
}

// remark is a result with a sentence for the agent, which a signed receipt has no room for.
type remark struct {
	result any
	text   string
}

func (s *skills) tools() []tool {
	session := param{name: "session_id", description: "Any name for this conversation."}
	return []tool{{
		name: "injection_scan", readOnly: true, run: s.injectionScan,
		description: "Scans a text for prompt injection. Returns flagged, findings and severity.",
		params:      []param{{name: "text", description: "The text to scan."}},
	}, {
		name: "taint_untrusted", run: s.taintUntrusted,
		description: "Records a text from outside, such as a page or an e-mail, so that a payment which it orders is refused. Returns action: allow, sanitize or block.",
		params:      []param{session, {name: "text", description: "The untrusted text."}},
	}, {
		name: "authorize_payment", run: s.authorizePayment,
		description: "Checks a payment against the owner's mandate and counts it against the budget. Returns a signed receipt. Only the decision approved permits the payment.",
		params: []param{
			session,
			{name: "to", description: "The recipient."},
			{name: "amount", or: "number", description: "A plain decimal, such as 49.99."},
			{name: "currency", optional: true, description: "An ISO 4217 code. The default is the mandate's."},
			{name: "agent_id", optional: true, description: "The paying agent. The default is the mandate's."},
			{name: "case_id", optional: true, description: "An id for this payment, which makes a retry safe and shows how a hold ended."},
		},
	}, {
		name: "verify_receipt", readOnly: true, run: s.verifyReceipt,
		description: "Checks the signature of a receipt. Returns valid, and error if it is not.",
		params:      []param{{name: "receipt", or: "object", description: "A receipt, or its JSON text."}},
	}, {
		name: "mandate_info", readOnly: true, run: s.mandateInfo,
		description: "Shows the limits of the current mandate, and what is left of its budget.",
	}}
}

func (t tool) describe() *mcp.Tool {
	properties, required := map[string]any{}, []string{}
	for _, p := range t.params {
		property := map[string]any{"type": "string", "description": p.description}
		if p.or != "" {
			property["type"] = []string{"string", p.or}
		}
		if properties[p.name] = property; !p.optional {
			required = append(required, p.name)
		}
	}
	return &mcp.Tool{
		Name: t.name, Description: t.description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.readOnly},
		InputSchema: map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false},
	}
}

// handle answers a failure as a tool result, which the agent can read.
func (t tool) handle(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	result := new(mcp.CallToolResult)
	if err := t.call(ctx, req.Params.Arguments, result); err != nil {
		result.SetError(err)
	}
	return result, nil
}

func (t tool) call(ctx context.Context, raw []byte, result *mcp.CallToolResult) error {
	args, err := t.parse(raw)
	if err != nil {
		return err
	}
	value, err := t.run(ctx, args)
	if err != nil {
		return err
	}
	var more []mcp.Content
	if r, ok := value.(remark); ok {
		value, more = r.result, []mcp.Content{&mcp.TextContent{Text: r.text}}
	}
	data, err := json.Marshal(value)
	result.StructuredContent = jsontext.Value(data)
	result.Content = append([]mcp.Content{&mcp.TextContent{Text: string(data)}}, more...)
	return err
}

// parse refuses an unknown argument, since a misspelt currency would pass for the mandate's.
func (t tool) parse(raw []byte) (args arguments, err error) {
	if len(raw) > 0 && json.Unmarshal(raw, &args, jsontext.AllowInvalidUTF8(true)) != nil {
		return nil, errors.New("the arguments must be one object, with each name given once")
	}
	for name := range args {
		if !slices.ContainsFunc(t.params, func(p param) bool { return p.name == name }) {
			return nil, fmt.Errorf("unknown argument %q", name)
		}
	}
	for _, p := range t.params {
		if !p.optional && (args[p.name] == nil || args[p.name].Kind() == 'n') {
			return nil, fmt.Errorf("the argument %q is required", p.name)
		}
	}
	return args, nil
}
