package schema

// Workflow types.
const (
	WorkflowSession       = "Session"
	WorkflowInvestigation = "Investigation"
	WorkflowServerAudit   = "ServerAudit"
	WorkflowReanalysis    = "Reanalysis"
	WorkflowTrial         = "Trial" // Session's steps, ending at a verdict that is not recorded
	WorkflowGauntletRun   = "GauntletRun"
	WorkflowCrucible      = "Crucible"
	WorkflowCase          = "Case"
	WorkflowAlert         = "Alert"
)

// Task queues. Each scales alone.
const (
	QueueCPU       = "aidr"
	QueueSifter    = "aidr-sifter"
	QueueInspector = "aidr-inspector"
	QueueCrucible  = "aidr-crucible"
)

// Signals of the Session workflow.
const (
	SignalSubmit    = "submit"
	SignalReanalyze = "reanalyze"
	SignalFeedback  = "feedback"
)

// QueryProgress asks a long workflow how far it has got.
const QueryProgress = "progress"

// Search attributes. AttrServers is a keyword list, and the rest are keywords.
const (
	AttrVerdict   = "AidrVerdict"
	AttrTechnique = "AidrTechnique"
	AttrSource    = "AidrSource"
	AttrMethod    = "AidrMethod"
	AttrHost      = "AidrHost"
	AttrRules     = "AidrRules"
	AttrServers   = "AidrServers"
)

// SessionWorkflowID is the id of the Session workflow for an AgentEvent's id.
func SessionWorkflowID(id string) string { return "session/" + id }

// The tactics.
const (
	TacticInitialCompromise = "initial_compromise"
	TacticPermissionAbuse   = "permission_abuse"
	TacticControlBypass     = "security_control_bypass"
	TacticManipulation      = "reasoning_data_manipulation"
	TacticImpact            = "operational_impact"
)

// TacticOf returns the tactic of a built-in technique, or "" for any other.
func TacticOf(technique string) string {
	switch technique {
	case "T0001", "T0002", "T0003", "T0004", "T0005", "T0015":
		return TacticInitialCompromise
	case "T0006", "T0007":
		return TacticPermissionAbuse
	case "T0008", "T0012", "T0016":
		return TacticControlBypass
	case "T0009", "T0010", "T0011", "T0017":
		return TacticManipulation
	case "T0013", "T0014":
		return TacticImpact
	}
	return ""
}
