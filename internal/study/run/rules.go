package run

import (
	"fmt"
	"reflect"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/study/findings"
)

// gameOf returns the goal under the rules of the rows, which must agree.
func gameOf(config Config) (*rules.Game, error) {
	rows := config.Heuristics
	if err := grid.Check(config.Goal.Size()); err != nil {
		return nil, fmt.Errorf("the goal: %w", err)
	}
	if len(rows) == 0 || len(rows) > findings.MaxRows {
		return nil, fmt.Errorf("a study takes 1 to %d rows, which is heuristics times algorithms and weights, not %d", findings.MaxRows, len(rows))
	}
	for _, h := range rows {
		if !reflect.DeepEqual(h.Options.Rules, rows[0].Options.Rules) {
			return nil, fmt.Errorf("a study has one set of rules, but those of %q are not those of the first heuristic", h.name())
		}
	}
	return rules.New(rows[0].Options.Rules, config.Goal)
}
