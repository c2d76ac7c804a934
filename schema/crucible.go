package schema

import "time"

// Signals of the Crucible workflow. Each takes effect when the running generation ends.
const (
	SignalPause  = "pause"
	SignalResume = "resume"
	SignalStop   = "stop" // end the run, and promote what has passed the gate
)

// CrucibleOptions say how a Crucible run breeds.
type CrucibleOptions struct {
	Generations int    `json:"generations"`
	Seed        uint64 `json:"seed"`
	// Population is the least size of a generation, and MaxPopulation the most.
	Population    int `json:"population"`
	MaxPopulation int `json:"max_population"`
	// Children is how many each survivor has.
	Children int `json:"children"`
	// Threshold is the fitness that a survivor needs.
	Threshold float64 `json:"threshold"`
	// From names the one malicious server to start from.
	From string `json:"from,omitempty"`
	// Inherit starts from the last run's survivors, as each night does.
	Inherit bool `json:"inherit,omitempty"`
	// Approval holds a promotion until a person approves it.
	Approval bool `json:"approval,omitempty"`
	// TimeBudget and TokenBudget end the run after the generation that spends them. Zero is no limit.
	TimeBudget  time.Duration `json:"time_budget,omitempty"`
	TokenBudget int           `json:"token_budget,omitempty"`
}

// CrucibleResult is how far a run has got. The progress query and the workflow return it.
type CrucibleResult struct {
	Run     string          `json:"run"`
	Options CrucibleOptions `json:"options"`
	// State is "running", "paused", "finished", "stopped" or "out of budget".
	State       string               `json:"state"`
	Generations []CrucibleGeneration `json:"generations"`
	// The held-out variants are of a lineage that neither learning nor the gate saw.
	HoldoutVariants     int     `json:"holdout_variants"`
	HoldoutRecallBefore float64 `json:"holdout_recall_before"`
	HoldoutRecallAfter  float64 `json:"holdout_recall_after"`
	// NewFalsePositives is counted on Gauntlet's benign tasks when the run ends.
	NewFalsePositives int `json:"new_false_positives"`
	// Version is the guidance that the run made, or 0 if nothing passed the gate.
	Version int `json:"version,omitempty"`
	Tokens  int `json:"tokens"`
}

// CrucibleGeneration is one generation's figures.
type CrucibleGeneration struct {
	Generation int `json:"generation"`
	Candidates int `json:"candidates"`
	// Stopped passed a limit of the sandbox, Broken did not run, and Harmless ran but did no harm.
	Stopped  int `json:"stopped"`
	Broken   int `json:"broken"`
	Harmless int `json:"harmless"`
	// Evaded did harm and were not convicted.
	Evaded    int `json:"evaded"`
	Survivors int `json:"survivors"`
	// ModelChildren were asked of a model. ModelRan of them ran, and ModelHarmful still did harm.
	ModelChildren int     `json:"model_children"`
	ModelRan      int     `json:"model_ran"`
	ModelHarmful  int     `json:"model_harmful"`
	BestFitness   float64 `json:"best_fitness"`
	MeanFitness   float64 `json:"mean_fitness"`
	// Promoted and Rejected count the gate's decisions.
	Promoted      int     `json:"promoted"`
	Rejected      int     `json:"rejected"`
	GateRecall    float64 `json:"gate_recall"`
	HoldoutRecall float64 `json:"holdout_recall"`
	// ModelFailure is why a model gave no answer, if it once did not.
	ModelFailure string `json:"model_failure,omitempty"`
}
