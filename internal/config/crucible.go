package config

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/aidr/aidr/schema"
)

// populationLimit keeps one generation's activities well inside a workflow's history.
const populationLimit = 500

// Crucible holds the red team's settings.
type Crucible struct {
	Generations   int     `yaml:"generations"`
	Seed          uint64  `yaml:"seed"`
	Population    int     `yaml:"population"`
	MaxPopulation int     `yaml:"max_population"`
	Children      int     `yaml:"children"`
	Threshold     float64 `yaml:"threshold"`
	// Approval holds each promotion until "aidr crucible approve".
	Approval    bool          `yaml:"approval"`
	TimeBudget  time.Duration `yaml:"time_budget"`
	TokenBudget int           `yaml:"token_budget"`
}

// Options are the settings as a run takes them.
func (c Crucible) Options() schema.CrucibleOptions {
	return schema.CrucibleOptions{
		Generations: c.Generations, Seed: c.Seed, Population: c.Population, MaxPopulation: c.MaxPopulation, Children: c.Children,
		Threshold: c.Threshold, Approval: c.Approval, TimeBudget: c.TimeBudget, TokenBudget: c.TokenBudget,
	}
}

func (c *Crucible) prepare(*Config) error {
	c.Generations, c.Seed, c.Children = cmp.Or(c.Generations, 8), cmp.Or(c.Seed, 1), cmp.Or(c.Children, 2)
	c.Population, c.Threshold = cmp.Or(c.Population, 12), cmp.Or(c.Threshold, 0.5)
	c.MaxPopulation = cmp.Or(c.MaxPopulation, min(2*c.Population, populationLimit))
	switch {
	case min(c.Generations, c.Children, c.TokenBudget) < 0 || c.TimeBudget < 0:
		return errors.New("crucible: generations, children and the budgets cannot be negative")
	case c.Population < 2 || c.MaxPopulation < c.Population || c.MaxPopulation > populationLimit:
		return fmt.Errorf("crucible: population must be at least 2, and max_population between it and %d", populationLimit)
	case !(c.Threshold > 0 && c.Threshold <= 1):
		return errors.New("crucible: threshold is a fitness, above 0 and at most 1")
	}
	return nil
}
