package classic

import (
	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// Greedy is the entry of greedy best-first search.
var Greedy = engine.Algorithm{
	Name: "greedy", Title: "Greedy best-first search", Takes: inGraph | engine.Informed | engine.Batch | engine.Rules,
	Open: engine.OpenList{By: "h", Queue: true, Closed: true}, Run: run((*search).greedy),
}

// greedy takes the node of least h in all of OPEN, and the oldest among equals.
func (s *search) greedy() error {
	return s.searchGraph(graphRules{
		enqueue: func(store *nodestore.Store, children []openChild) {
			for _, c := range children {
				s.pushByH(store, c, 0)
			}
		},
		// Only a depth limit makes the length of a path matter.
		reopen: s.maxDepth != unbounded,
	})
}

// pushByH queues a node after its equals, by a base plus its h, which is not rounded.
func (s *search) pushByH(store *nodestore.Store, c openChild, base int) {
	if s.exact == nil {
		store.PushBack(c.id, base+c.h, 0)
	} else {
		store.PushExact(c.id, float64(base)+s.exact(c.h, store.Memo(c.id)), 0, false)
	}
}
