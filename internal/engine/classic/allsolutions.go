package classic

import (
	"slices"

	"taquin/internal/engine"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// listSolutions fills result.Solutions if the task asks for them. It needs an optimal result.Moves.
//
// Duplicate paths are solutions too, so only the move back is forbidden.
func (s *search) listSolutions() error {
	r, most := s.result, s.MaxSolutions
	if most <= 0 {
		return nil
	}
	if len(r.Moves) == 0 {
		r.Solutions = []puzzle.Path{{}}
		return nil
	}
	// The list is the same with any admissible heuristic, and comes far sooner with one.
	if s.Spec.Is(heuristic.None) && s.IsUsual() {
		s.Estimator = heuristic.Infallible(heuristic.LinearConflict(s.Goal))
	} else if s.Spec.Is(heuristic.None) {
		s.Estimator, _ = heuristic.Spec{{Name: heuristic.ManhattanName}}.Under(s.Game, nil) // only tables can fail
	}
	h, err := s.evaluateStart()
	if err != nil {
		return err
	}
	s.Quota = 0 // the optimum is known, so it would not pay to begin again

	tree := s.newTreeSearch(s.Automaton(true))
	tree.costIsLength = true
	tree.atGoal = func(path puzzle.Path) bool {
		if len(r.Solutions) == most {
			r.Message = engine.ListCut(most)
			return true
		}
		r.Solutions = append(r.Solutions, slices.Clone(path))
		return false
	}
	generated, expanded, cost := r.Generated, r.Expanded, s.PathCost(r.Moves)
	tree.walk(cost, h)
	if len(r.Iterations) > 0 {
		r.Iterations = append(r.Iterations, engine.Iteration{Bound: cost, Generated: r.Generated - generated, Expanded: r.Expanded - expanded})
	}
	if engine.IsLimit(tree.err) {
		return engine.UnfinishedList(tree.err)
	}
	if len(r.Solutions) > 0 {
		r.Moves = r.Solutions[0]
	}
	return tree.err
}
