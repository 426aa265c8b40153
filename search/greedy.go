package search

import "taquin/internal/engine/nodestore"

// greedy takes the node of least h in all of OPEN, and the oldest among equals.
func (s *generalSearch) greedy() error {
	return s.searchGraph(graphRules{
		enqueue: func(store *nodestore.Store, children []openChild) {
			for _, c := range children {
				store.PushBack(c.id, c.h, 0)
			}
		},
		// Only a depth limit makes the length of a path matter.
		reopen: s.maxDepth != unbounded,
	})
}
