package run

import (
	"reflect"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
)

// chooseRules takes the rules of the rows, which must agree.
func (r *runner) chooseRules() (err error) {
	r.game = rules.Usual(r.Goal)
	if len(r.Heuristics) == 0 || grid.Check(r.Goal.Size()) != nil {
		return nil // chooseBoards reports it
	}
	given := r.Heuristics[0].Options.Rules
	for _, h := range r.Heuristics {
		if !reflect.DeepEqual(h.Options.Rules, given) {
			return invalid.Errorf("a study has one set of rules, but those of %q are not those of the first heuristic", h.name())
		}
	}
	r.game, err = rules.New(given, r.Goal)
	if err != nil {
		return invalid.Mark(err)
	}
	if r.game.Kind != 0 {
		r.study.Game, r.study.Stated = r.game, rules.StatedOf(given).String()
		r.study.Notes = append(r.study.Notes, "Every length is a cost under these rules, as is every value, and no effort is predicted.")
	}
	return nil
}
