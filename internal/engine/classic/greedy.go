package classic

import "taquin/internal/engine"

// Greedy is the entry of greedy best-first search.
var Greedy = engine.Algorithm{
	Name: "greedy", Title: "Greedy best-first search", Takes: inGraph | engine.Informed | engine.Batch | engine.Rules,
	Open: engine.OpenList{By: "h", Queue: true, Closed: true}, Run: run((*search).greedy),
}

// greedy takes the node of least h in all of OPEN, and the oldest among equals.
func (s *search) greedy() error {
	return s.searchGraph(graphRules{
		push: func(g *graphSearch, c openChild) { g.pushByH(c, 0) },
		// Only a depth limit makes the length of a path matter.
		reopen: s.maxDepth != unbounded,
	})
}

// pushByH queues a node after its equals, by a base plus its h, which is not rounded.
func (s *graphSearch) pushByH(c openChild, base int) {
	if s.exact == nil {
		s.queue(c, base+c.h, 0)
	} else {
		s.store.PushExact(c.id, float64(base)+s.exactValue(c), 0, false)
	}
}
