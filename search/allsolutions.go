package search

import (
	"fmt"
	"slices"

	"taquin/internal/engine/prune"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// listSolutions fills result.Solutions if the options ask for them. It needs
// t.evaluator, and an optimal result.Moves.
//
// Duplicate paths are solutions too, so only the move back is forbidden.
func (t *task) listSolutions() error {
	r, most := &t.result, t.options.MaxSolutions
	if most <= 0 {
		return nil
	}
	if len(r.Moves) == 0 {
		r.Solutions = []puzzle.Path{{}}
		return nil
	}
	if t.evaluator == heuristic.Zero() {
		// The list is the same with any admissible heuristic, and comes far sooner with one.
		t.evaluator = heuristic.LinearConflict(t.goal)
	}

	s := t.newGeneralSearch()
	tree := s.newTreeSearch(prune.Parent())
	tree.costIsLength = true
	tree.atGoal = func(path puzzle.Path) bool {
		if len(r.Solutions) == most {
			r.Message = listCut(most)
			return true
		}
		r.Solutions = append(r.Solutions, slices.Clone(path))
		return false
	}
	generated, expanded := r.Generated, r.Expanded
	tree.walk(len(r.Moves), s.evaluateStart())
	if len(r.Iterations) > 0 {
		r.Iterations = append(r.Iterations, Iteration{len(r.Moves), r.Generated - generated, r.Expanded - expanded})
	}
	if isLimit(tree.err) {
		return unfinishedList(tree.err)
	}
	if len(r.Solutions) > 0 {
		r.Moves = r.Solutions[0]
	}
	return tree.err
}

func listCut(at int) string {
	return fmt.Sprintf("the list is cut at %d; there are more optimal solutions", at)
}

func unfinishedList(limit error) error {
	return limitError(limit.Error() + " before all optimal solutions were listed")
}
