package classic

import (
	"taquin/internal/engine"
	"taquin/internal/heuristic"
)

// BAE is the entry of bidirectional A* with errors.
var BAE = engine.Algorithm{
	Name: "bae", Title: "BAE*, bidirectional A* with errors", Optimal: true, Takes: twoWay | engine.Informed,
	Backward: true, NeedsConsistency: true, Run: run((*search).bidirectionalWithErrors),
}

// bidirectionalWithErrors is BAE* (Sadhukhan, 2013; Alcázar, Riddle and Barley, 2020). A
// node's priority b is its f plus the error that the other side's heuristic makes on
// it, which is g less that value. The sides take turns, each with its least b and the
// deepest among equals.
//
// If both heuristics are consistent, a path through a node of each OPEN costs at least
// the mean of their b. So the mean of the two least is the bound.
func (s *search) bidirectionalWithErrors() error {
	side := graphRules{newestFirst: true, push: func(g *graphSearch, c openChild) {
		behind := heuristic.Carried(g.store.Memo(c.id))
		// Only a heuristic that overestimates makes the error negative.
		g.queue(c, c.g+c.h+max(c.g-behind, 0), c.g)
	}}
	turn := backward
	return s.searchBothWays(twoWayRules{
		sides:       [2]graphRules{side, side},
		keepsBehind: true,
		next: func(b [2]int) (int, int) {
			turn = 1 - turn
			return turn, (b[forward] + b[backward] + 1) / 2
		},
	})
}
