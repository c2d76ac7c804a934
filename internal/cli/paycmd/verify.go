package paycmd

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
	"github.com/aidr/aidr/internal/safetext"
)

// verdict is what checking one document found.
type verdict struct {
	Valid    bool         `json:"valid"`
	Type     string       `json:"type,omitempty"`
	CaseID   string       `json:"case_id,omitempty"`
	Decision pay.Decision `json:"decision,omitempty"`
	Error    string       `json:"error,omitempty"`

	summary string
}

func verifyCommand(env *app.Env) *cobra.Command {
	var keyFile string
	cmd := &cobra.Command{
		Use:   "verify FILE|-",
		Short: "Check the signature of receipts or mandates",
		Long: "Needs only the public key. FILE holds receipts, mandates, or the --json rows that contain them.\n" +
			"Exits with 0 if every signature holds, even that of a blocked payment: read the decision too.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			key, err := publicKey(env, keyFile)
			if err != nil {
				return err
			}
			data, err := readInput(env, args[0])
			if err != nil {
				return err
			}
			return verifyAll(env, casework.DecodeText(data), key)
		},
	}
	cmd.Flags().StringVar(&keyFile, "public-key", "", "PEM `file` from 'aidr ledger key' (default the data folder's)")
	return cmd
}

func publicKey(env *app.Env, file string) (ledger.PublicKey, error) {
	cfg, err := env.Config()
	if err != nil {
		return nil, err
	}
	return ledger.FindPublicKey(file, cfg.DataDir)
}

func verifyAll(env *app.Env, data []byte, key ledger.PublicKey) (exit error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	for more := true; more; {
		v := verdict{Error: "it is not valid JSON"}
		var document json.RawMessage
		if more = dec.Decode(&document) == nil; more {
			v, more = verifyOne(document, key), len(bytes.TrimSpace(data[dec.InputOffset():])) > 0
		}
		switch {
		case env.JSON:
			if err := env.Row(v); err != nil {
				return err
			}
		case v.Valid:
			env.Printf("valid %s: %s\n", v.Type, safetext.Line(v.summary, 0))
		default:
			env.Printf("INVALID: %s\n", v.Error)
		}
		if !v.Valid {
			exit = app.Found
		}
	}
	return exit
}

func verifyOne(document []byte, key ledger.PublicKey) verdict {
	var row struct {
		CaseID   string         `json:"case_id"`
		Decision pay.Decision   `json:"decision"`
		Reasons  []string       `json:"reasons"`
		Type     string         `json:"type"`
		Receipt  jsontext.Value `json:"receipt"`
		Mandate  jsontext.Value `json:"mandate"`
	}
	// A signed document has a type, so nothing that is added to one can stand in for it.
	if jsonv2.Unmarshal(document, &row) == nil && row.Type == "" && row.Receipt != nil {
		document = row.Receipt
	} else if row.Type == "" && row.Mandate != nil {
		document = row.Mandate
	}
	kind, err := pay.Verify(document, key)
	v := verdict{Type: kind}
	var r pay.Receipt
	var m pay.Mandate
	switch {
	case err != nil:
	case kind == pay.TypeMandate:
		err = jsonv2.Unmarshal(document, &m)
		v.summary = fmt.Sprintf("%s, for up to %s %s a payment", m.Nonce, m.MaxAmount, m.Currency)
	default:
		err = jsonv2.Unmarshal(document, &r)
		v.summary = fmt.Sprintf("%s, %s to %s, case %s", r.Decision, amountOf(r), r.Recipient, r.CaseID)
	}
	if err == nil && (cmp.Or(row.CaseID, r.CaseID) != r.CaseID || cmp.Or(row.Decision, r.Decision) != r.Decision ||
		(row.Reasons != nil && !slices.Equal(row.Reasons, r.Reasons))) {
		err = errors.New("the row does not say what its signed receipt says")
	}
	if err != nil {
		v.Error = err.Error()
		return v
	}
	v.Valid, v.CaseID, v.Decision = true, r.CaseID, r.Decision
	return v
}
