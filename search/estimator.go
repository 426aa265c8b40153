package search

import (
	"cmp"
	"context"
	"sync"

	"taquin/internal/heuristic"
	"taquin/internal/table/lookup"
	"taquin/puzzle"
)

// newEstimator returns the task's heuristic, and notes which tables it reads.
func (t *task) newEstimator() (heuristic.Estimator, error) {
	spec := t.request.Heuristic
	if t.game.Kind != 0 {
		return spec.Under(t.game, t.tablesUnderRules)
	}
	if _, supplied := spec.Supplied(); !supplied && !spec.UsesTables() {
		return t.solver.estimators.get(t.ctx, spec, t.goal)
	}
	return spec.New(t.ctx, t.goal, func(choice heuristic.TableChoice) (*lookup.Heuristic, error) {
		tables, err := t.chooseTables(choice)
		if err != nil {
			return nil, err
		}
		t.tables, t.result.Partition = cmp.Or(t.tables, tables), cmp.Or(t.result.Partition, tables.name)
		return tables.heuristic(choice.NoMirror), nil
	})
}

// estimatorCache keeps the newest heuristics without tables, since walking
// distance takes milliseconds to build and a batch of boards has one goal.
type estimatorCache struct {
	mutex   sync.Mutex
	entries [16]cachedEstimator
	oldest  int
}

type cachedEstimator struct {
	name      string
	goal      puzzle.Board
	estimator heuristic.Estimator
}

func (c *estimatorCache) get(ctx context.Context, spec heuristic.Spec, goal puzzle.Board) (heuristic.Estimator, error) {
	name := spec.String()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, entry := range c.entries {
		if entry.name == name && entry.goal.Equal(goal) {
			return entry.estimator, nil
		}
	}
	estimator, err := spec.New(ctx, goal, nil)
	if err != nil {
		return nil, err
	}
	c.entries[c.oldest] = cachedEstimator{name, goal, estimator}
	c.oldest = (c.oldest + 1) % len(c.entries)
	return estimator, nil
}
