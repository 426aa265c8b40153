package run

import (
	"context"
	"reflect"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/internal/table/keep"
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
			return invalidf("a study has one set of rules, but those of %q are not those of the first heuristic", h.name())
		}
	}
	if r.game, err = rules.New(given, r.Goal); err != nil {
		return invalidError{err}
	}
	if r.game.Kind != 0 {
		r.study.Game = r.game
		r.study.Notes = append(r.study.Notes, "Every length and every value is a cost under these rules, and no effort is predicted.")
	}
	return nil
}

// fixPlans names the recommended tables of each term that has none.
func fixPlans(spec heuristic.Spec, game *rules.Game) error {
	if err := spec.CheckRules(game.Kind); err != nil {
		return err
	}
	for i, term := range spec {
		if term.UsesTables() {
			plans, err := term.Tables.Plans(game)
			if err != nil {
				return err
			}
			if term.Tables.Partition == "" {
				spec[i].Tables.Partition = plans[len(plans)-1].Name
			}
		}
	}
	return nil
}

func (r *runner) estimatorUnderRules(ctx context.Context, s *row, spec heuristic.Spec, mirrored map[heuristic.TableChoice]bool) (heuristic.Estimator, error) {
	return spec.Under(r.game, func(choice heuristic.TableChoice) (heuristic.Bound, error) {
		plans, err := choice.Plans(r.game)
		if err != nil {
			return nil, err
		}
		for _, id := range plans[0].IDs() {
			s.bytes += int64(id.Bytes())
		}
		mirrored[choice] = !choice.NoMirror && len(plans[0].Views) > 1
		return (*keep.Shelf)(r.Tables).LoadColours(ctx, plans[0], !plans[0].IsSmall())
	})
}
