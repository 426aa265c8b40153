package search

import "taquin/internal/engine/nodestore"

// breadthFirst takes the oldest node of OPEN, and stops when it generates the goal.
func (s *generalSearch) breadthFirst() error {
	return s.searchGraph(graphRules{
		enqueue:      enqueueByDepth,
		testChildren: true,
		// Every board of this depth has been generated, and none was the goal.
		proves: func(depth int) int { return depth + 1 },
	})
}

func enqueueByDepth(store *nodestore.Store, children []openChild) {
	for _, c := range children {
		store.PushBack(c.id, c.g, 0)
	}
}
