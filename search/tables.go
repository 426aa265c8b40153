package search

import (
	"cmp"
	"fmt"
	"time"

	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/internal/table/ladder"
	"taquin/internal/table/tableset"
)

// newEstimator returns the task's heuristic, and the tables of its first term that has any.
func (t *task) newEstimator() (estimator heuristic.Estimator, first *tableset.Loaded, err error) {
	spec := t.request.Heuristic
	create := func() (heuristic.Estimator, error) {
		return spec.New(t.ctx, t.game, func(choice tableset.Choice) (*tableset.Loaded, error) {
			tables, err := t.climb.Tables(t.ctx, t.game, choice)
			first = cmp.Or(first, tables)
			return tables, err
		})
	}
	if spec.IsComputed() {
		estimator, err = t.solver.estimators.Get(fmt.Sprintf("%v %d %s %v", spec, t.goal.Size().Width, grid.Tiles(t.game.Goal), t.game), create)
	} else {
		estimator, err = create()
	}
	return estimator, first, err
}

// newClimb tells the ladder what the options mean for it.
func (t *task) newClimb() ladder.Climb {
	limits := t.options.Limits
	c := ladder.Climb{Ladders: t.solver.ladders, NodeCost: 8}
	if t.entry.Tuned {
		c.NodeCost = 1
	}
	c.Observed = t.request.Observed
	c.Hurried = limits.Timeout > 0 && limits.Timeout < 30*time.Second || limits.MaxNodes > 0 && limits.MaxNodes < 1e9
	// Under other rules the small tables take longer to make than the large ones to load.
	if t.options.Lone && t.entry.Tuned && t.game.Kind == 0 && !t.request.Listing {
		c.Trial = trialWithin(limits)
	}
	return c
}

// trialWithin keeps the work on weak tables to a small part of the limits.
func trialWithin(limits Limits) uint64 {
	const (
		part     = 16
		nodeTime = 50 * time.Nanosecond
		least    = 1 << 14
	)
	trial := uint64(ladder.Unlimited)
	if limits.MaxNodes > 0 {
		trial = limits.MaxNodes / part
	}
	if limits.Timeout > 0 {
		trial = min(trial, uint64(limits.Timeout/nodeTime/part))
	}
	if trial < least {
		return 0
	}
	return trial
}
