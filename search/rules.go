package search

import (
	"fmt"
	"strings"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// checkRules refuses rules that are wrong, and what cannot honour them.
func checkRules(given puzzle.Rules, r catalog.Request) error {
	if err := rules.Check(given); err != nil || r.Rules == 0 {
		return err
	}
	if r.Rules&rules.Walls != 0 {
		return rules.Walls.Refusal("the algorithm " + r.Algorithm.Name)
	}
	if !r.Algorithm.Takes.Has(engine.Rules) {
		return fmt.Errorf("%w; these do: %s", r.Rules.Refusal("the algorithm "+r.Algorithm.Name), strings.Join(catalog.Names[string](engine.Rules), ", "))
	}
	return r.Heuristic.CheckRules(r.Rules)
}
