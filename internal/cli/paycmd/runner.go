package paycmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
	"github.com/aidr/aidr/schema"
)

// runner takes cases through the Case workflow, one at a time, so that a budget goes
// to them in the order given.
type runner struct {
	env               *app.Env
	teamFile, mandate string

	team      *casework.Team
	authority *pay.Authority
	node      *node.Node
	model     *schema.Model
}

func (r *runner) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.teamFile, "team", "", "Sentinel team config `file`; its mandate is signed and used")
	cmd.Flags().StringVar(&r.mandate, "mandate", "", "`nonce` of the mandate for every case (default the newest live one)")
	cmd.MarkFlagsMutuallyExclusive("team", "mandate")
	cmd.PreRunE = func(*cobra.Command, []string) error { return r.readTeam() }
}

// readTeam also takes a team config from --config, which is where Sentinel's users pass it.
func (r *runner) readTeam() error {
	if data, err := os.ReadFile(r.env.ConfigFlag); err == nil && r.teamFile == "" && r.mandate == "" && casework.IsTeam(data) {
		r.teamFile, r.env.ConfigFlag = r.env.ConfigFlag, ""
	}
	if r.teamFile == "" {
		return nil
	}
	data, err := os.ReadFile(r.teamFile)
	if err == nil {
		r.team, err = casework.ReadTeam(data)
	}
	if err != nil {
		return fmt.Errorf("team config %s: %w", r.teamFile, err)
	}
	return nil
}

// start refuses a broken ledger, signs the team's mandate and starts the worker.
func (r *runner) start(ctx context.Context, a *pay.Authority) (_ context.Context, err error) {
	r.authority = a
	if err := a.Ledger().CheckChain(ctx); err != nil {
		return nil, err
	}
	if err := r.adoptTeam(ctx); err != nil {
		return nil, fmt.Errorf("team config %s: %w", r.teamFile, err)
	}
	if ctx, r.node, err = openNode(ctx, r.env, a); err != nil {
		return nil, err
	}
	if r.node.Config.Pay.UseModel || r.env.ModelURL != "" {
		if r.model = cmp.Or(r.node.Settings.Inspector, r.node.Settings.Sifter); r.model == nil {
			return nil, errors.Join(errors.New("pay.use_model is on, but no model is configured under models"), r.node.Close())
		}
	}
	return ctx, nil
}

func (r *runner) stop() {
	if err := r.node.Close(); err != nil {
		r.env.Warnf("%v", err)
	}
}

func (r *runner) adoptTeam(ctx context.Context) error {
	if r.team == nil {
		return nil
	}
	m, fresh, err := r.authority.Issue(ctx, r.team.Terms)
	if fresh {
		r.env.Notef("Signed mandate %s from %s. Its budget carries over to later runs.", m.Nonce, r.teamFile)
	}
	if fresh && r.team.HasSecret {
		r.env.Warnf("the secret in %s is not used: aidr signs with the data folder's own key", r.teamFile)
	}
	r.mandate = m.Nonce
	return err
}

func openNode(ctx context.Context, env *app.Env, a *pay.Authority) (context.Context, *node.Node, error) {
	ctx, n, err := node.Open(ctx, env, node.Options{Queues: []string{}})
	if err != nil {
		return nil, nil, err
	}
	if err := n.Workers.AddCases(a); err != nil {
		return nil, nil, errors.Join(err, n.Close())
	}
	return ctx, n, nil
}

// claim applies the operator's settings to a case. A team config overrides the case's own.
func (r *runner) claim(f *casework.File) pay.Claim {
	c := f.Claim
	c.Mandate, c.Screening = cmp.Or(r.mandate, c.Mandate), f.Screening(r.node.Config.Pay.Screening)
	if r.team != nil {
		c.Screening = r.team.Screening
	}
	return c
}

// decide returns as soon as the case has a decision, even if that is a hold.
func (r *runner) decide(ctx context.Context, f *casework.File) (row caseRow, err error) {
	d, err := (&casework.Desk{Authority: r.authority}).Open(r.claim(f))
	if err != nil {
		return row, err
	}
	in := schema.CaseInput{CaseID: d.Claim.CaseID, Rules: r.node.Settings.Rules, Model: r.model}
	if in.Dossier, err = r.node.Store.PutJSON(ctx, casework.Scope, d); err != nil {
		return row, err
	}
	status, err := r.submit(ctx, in)
	if err != nil {
		return row, fmt.Errorf("case %q: %w", in.CaseID, rootCause(ctx, err))
	}
	if err := r.node.Store.GetJSON(ctx, status.Outcome, &row.Outcome); err != nil {
		return row, err
	}
	recorded, err := r.authority.Case(ctx, in.CaseID)
	if isConflict := len(row.Receipt.Codes) == 1 && row.Receipt.Codes[0] == pay.CodeConflict; !isConflict {
		row.Steps, row.WorkflowID = recorded.Steps, recorded.WorkflowID
	}
	return row, err
}

func (r *runner) submit(ctx context.Context, in schema.CaseInput) (status schema.CaseStatus, err error) {
	c := r.node.Client
	update, err := c.UpdateWithStartWorkflow(ctx, client.UpdateWithStartWorkflowOptions{
		StartWorkflowOperation: c.NewWithStartWorkflowOperation(client.StartWorkflowOptions{
			ID:                       "case/" + in.CaseID + "/" + ledger.NewID(),
			TaskQueue:                schema.CaseQueue(r.authority.PublicKey().ID()),
			WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING, // so the client may retry
		}, schema.WorkflowCase, in),
		UpdateOptions: client.UpdateWorkflowOptions{UpdateName: schema.UpdateDecision, WaitForStage: client.WorkflowUpdateStageCompleted},
	})
	if err == nil {
		err = update.Get(ctx, &status)
	}
	return status, err
}

// rootCause drops Temporal's wrapping, which names only ids.
func rootCause(ctx context.Context, err error) error {
	var failure *temporal.ApplicationError
	if errors.As(err, &failure) {
		return errors.New(failure.Message())
	}
	return cmp.Or(context.Cause(ctx), err)
}

func warnIgnored(env *app.Env, where string, f *casework.File) {
	for _, key := range f.Ignored {
		env.Warnf("%s: a case cannot bring its own %s, so that is ignored", where, key)
	}
}
