package sarif

// The parts of the standard that aidr writes. Unknown keys are invalid, so anything of
// our own goes under "properties".

type document struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []run  `json:"runs"`
}

type run struct {
	Tool struct {
		Driver driver `json:"driver"`
	} `json:"tool"`
	Invocations []invocation `json:"invocations"`
	Results     []result     `json:"results"`
}

type driver struct {
	Name  string `json:"name"`
	Rules []rule `json:"rules,omitempty"`
}

type rule struct {
	ID          string   `json:"id"`
	Description *message `json:"shortDescription,omitempty"`
	Properties  struct {
		Tags []string `json:"tags"`
		// Severity is the score that GitHub ranks security findings by.
		Severity string `json:"security-severity"`
	} `json:"properties"`
}

type invocation struct {
	Successful    bool           `json:"executionSuccessful"`
	Notifications []notification `json:"toolExecutionNotifications,omitempty"`
}

type notification struct {
	Level   string  `json:"level"`
	Message message `json:"message"`
}

type result struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        string            `json:"level"`
	Message      message           `json:"message"`
	Locations    []location        `json:"locations,omitempty"`
	Related      []location        `json:"relatedLocations,omitempty"`
	Fingerprints map[string]string `json:"partialFingerprints"`
	Suppressions []suppression     `json:"suppressions,omitempty"`
	Properties   map[string]string `json:"properties"`
}

type message struct {
	Text string `json:"text"`
}

type location struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region *region `json:"region,omitempty"`
	} `json:"physicalLocation"`
}

type region struct {
	StartLine int      `json:"startLine"`
	Snippet   *message `json:"snippet,omitempty"`
}

type suppression struct {
	Kind          string `json:"kind"`
	Justification string `json:"justification,omitempty"`
}
