package search

import (
	"fmt"
	"sync"

	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// chooseEvaluator sets t.evaluator and t.admissible for any heuristic but PDB.
func (t *task) chooseEvaluator() (err error) {
	custom := t.options.Custom
	switch {
	case !t.options.Algorithm.Informed():
		t.evaluator, t.admissible = heuristic.Zero(), true
	case custom == nil:
		t.evaluator, err = t.solver.general.evaluators.get(t.options.Heuristic, t.goal)
		t.admissible = true
	case custom.Estimate == nil:
		err = invalidf("the custom heuristic %q has no Estimate", custom.Name)
	default:
		t.evaluator, t.admissible = heuristic.Function(custom.Estimate), custom.Admissible
	}
	return err
}

func buildEvaluator(name Heuristic, goal puzzle.Board) (heuristic.Evaluator, error) {
	switch name {
	case Misplaced:
		return heuristic.Misplaced(goal), nil
	case Euclidean:
		return heuristic.Euclidean(goal), nil
	case Manhattan:
		return heuristic.Manhattan(goal), nil
	case LinearConflict:
		return heuristic.LinearConflict(goal), nil
	case WalkingDistance:
		return heuristic.WalkingDistance(goal)
	case NoHeuristic:
		return heuristic.Zero(), nil
	}
	return nil, fmt.Errorf("unknown heuristic %q", name)
}

// evaluatorCache keeps the newest evaluators, since walking distance takes
// milliseconds to build and a batch of boards has one goal.
type evaluatorCache struct {
	mutex   sync.Mutex
	entries [16]cachedEvaluator
	oldest  int
}

type cachedEvaluator struct {
	name      Heuristic
	goal      puzzle.Board
	evaluator heuristic.Evaluator
}

func (c *evaluatorCache) get(name Heuristic, goal puzzle.Board) (heuristic.Evaluator, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, entry := range c.entries {
		if entry.name == name && entry.goal.Equal(goal) {
			return entry.evaluator, nil
		}
	}
	evaluator, err := buildEvaluator(name, goal)
	if err != nil {
		return nil, invalidError{err}
	}
	c.entries[c.oldest] = cachedEvaluator{name, goal, evaluator}
	c.oldest = (c.oldest + 1) % len(c.entries)
	return evaluator, nil
}
