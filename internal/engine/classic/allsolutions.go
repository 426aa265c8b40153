package classic

import (
	"errors"
	"slices"

	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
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
		s.Estimator, _ = heuristic.Only(heuristic.ManhattanName).New(s.Context, s.Game, nil) // only tables can fail
	}
	if err := s.evaluateStart(); err != nil {
		return err
	}
	s.Quota = 0 // the optimum is known, so it would not pay to begin again

	tree := s.newTreeSearch(s.Automaton(true))
	tree.costIsLength = true
	tree.atGoal = func(path puzzle.Path) error {
		if len(r.Solutions) == most {
			r.Message = engine.ListCut(most)
			return errEnough
		}
		r.Solutions = append(r.Solutions, slices.Clone(path))
		return nil
	}
	cost := s.PathCost(r.Moves)
	err := tree.walk(cost)
	if errors.Is(err, engine.ErrCircling) {
		r.Solutions = nil
		err = s.listFromGraph(cost, tree.atGoal)
	}
	if err == errEnough {
		err = nil
	}
	if len(r.Iterations) > 0 {
		r.EndIteration(cost)
	}
	if engine.IsLimit(err) {
		return engine.UnfinishedList(err)
	}
	if len(r.Solutions) > 0 {
		r.Moves = r.Solutions[0]
	}
	return err
}

// listFromGraph lists the solutions of the optimal cost without circling. It first
// stores every board whose f is within that cost, with its least g.
func (s *search) listFromGraph(cost int, atGoal func(puzzle.Path) error) error {
	s.maxDepth, s.Observe = cost, nil
	return s.withGraph(byF, func(g *graphSearch) error {
		start, _ := g.store.Peek()
		for id, _ := g.store.Pop(); id != nodestore.None; id, _ = g.store.Pop() {
			if err := g.expand(id); err != nil {
				return err
			}
		}
		_, err := g.listBelow(start, nil, atGoal)
		return err
	})
}

// listBelow follows the steps that reach their boards at the least g. It forgets a
// node below which there is no goal, so that the work grows only with the list.
func (s *graphSearch) listBelow(id nodestore.ID, path puzzle.Path, atGoal func(puzzle.Path) error) (found bool, err error) {
	if s.IsGoal(s.load(id)) {
		return true, atGoal(path)
	}
	key, tiles, blank := s.key, s.tiles, s.blank
	for _, step := range s.Steps(int(blank)) {
		tile := tiles[step.Target]
		g := s.store.G(id) + s.Cost(tile)
		child, _ := s.store.Find(s.store.Slide(key, tile, step.Target, blank))
		if child == nodestore.None || s.store.G(child) != g || g > s.maxDepth {
			continue
		}
		below, err := s.listBelow(child, append(path, step.Move), atGoal)
		if err != nil {
			return true, err
		}
		found = found || below
	}
	if !found {
		s.store.Forget(id)
	}
	return found, nil
}
