package search

import (
	"slices"

	"taquin/internal/engine/nodestore"
)

// localBestFirst goes on from the child of least h, and backs up to the newest
// waiting node when a node has no new child.
func (s *generalSearch) localBestFirst() error {
	return s.searchGraph(graphRules{
		enqueue: func(store *nodestore.Store, children []openChild) {
			slices.SortStableFunc(children, func(a, b openChild) int { return a.h - b.h })
			enqueueOnStack(store, children)
		},
		// Only a depth limit makes the length of a path matter.
		reopen: s.maxDepth != unbounded,
	})
}
