package search

import (
	"fmt"
	"slices"
	"strings"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// checkRules refuses rules that are wrong, and what cannot honour them.
func checkRules(given puzzle.Rules, r catalog.Request) error {
	if err := rules.Check(given); err != nil || r.Rules == 0 {
		return err
	}
	if refused := r.Algorithm.Refused(r.Rules); refused != 0 {
		return fmt.Errorf("%w; these do: %s", refused.Refusal("the algorithm "+r.Algorithm.Name), strings.Join(catalog.Names[string](engine.Rules), ", "))
	}
	return r.Heuristic.CheckRules(r.Rules)
}

// mayCrop reports whether a smaller board may stand for the task's: nothing shows its nodes, or names tiles by number.
func (t *task) mayCrop() bool {
	namesTiles := func(term heuristic.Term) bool { return term.Tables.Partition != "" }
	return !t.request.Observed && t.options.Partition == "" && !slices.ContainsFunc(t.request.Heuristic, namesTiles)
}
