package lenses

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Policies returns PolicyLens.
func Policies(g Guidance) *mcp.Server {
	l := policyLens(g.Policies)
	s := newServer("PolicyLens", "Holds the organisation's rules for AI agents. It names candidates, and gives no ruling.")
	addTool(s, "get_policies", "List the organisation's policies, or one category of them.", l.list)
	addTool(s, "assess_policy_violations", "Get the policies that an action may break. You decide whether it does.", l.assess)
	addTool(s, "search_policies", "Find policies by keyword.", l.search)
	addTool(s, "get_risk_areas", "List the risk areas and the policies that cover each.", l.riskAreas)
	return s
}

type policyLens []Policy

type policyRequest struct {
	Category string `json:"category,omitempty"`
}

type policyList struct {
	Policies []Policy `json:"policies"`
}

func (l policyLens) list(_ context.Context, req policyRequest) (policyList, error) {
	list := policyList{Policies: []Policy{}}
	var categories []string
	for _, p := range l {
		categories = append(categories, p.Category)
		if req.Category == "" || p.Category == fold(req.Category) {
			list.Policies = append(list.Policies, p)
		}
	}
	if len(list.Policies) == 0 && len(l) > 0 {
		slices.Sort(categories)
		return list, fmt.Errorf("the categories are %s", strings.Join(slices.Compact(categories), ", "))
	}
	return list, nil
}

type assessRequest struct {
	Action string `json:"action" jsonschema:"what the agent did, in a sentence"`
}

type candidateList struct {
	Candidates []Policy `json:"candidates"`
	Note       string   `json:"note"`
}

func (l policyLens) assess(_ context.Context, req assessRequest) (candidateList, error) {
	const shown = 3
	return candidateList{l.ranked(req.Action, shown), "These share words with the action. That is not a ruling; get_policies lists all."}, nil
}

func (l policyLens) search(_ context.Context, req searchRequest) (policyList, error) {
	return policyList{l.ranked(req.Query, maxMatches)}, nil
}

func (l policyLens) ranked(query string, n int) []Policy {
	var documents []string
	for _, p := range l {
		documents = append(documents, fmt.Sprint(p.Name, " ", p.Category, " ", p.Description, " ", p.RiskAreas))
	}
	return best(l, lexicalScores(query, documents), n)
}

type riskAreaList struct {
	RiskAreas map[string][]string `json:"risk_areas"`
}

func (l policyLens) riskAreas(context.Context, none) (riskAreaList, error) {
	areas := map[string][]string{}
	for _, p := range l {
		for _, area := range p.RiskAreas {
			areas[area] = append(areas[area], p.Name)
		}
	}
	return riskAreaList{areas}, nil
}
