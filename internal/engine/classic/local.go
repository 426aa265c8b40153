package classic

import (
	"cmp"
	"slices"

	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// LocalBestFirst is the entry of local best-first search.
var LocalBestFirst = engine.Algorithm{
	Name: "local", Title: "Local best-first search", Takes: inGraph | engine.Informed | engine.Rules,
	Open: engine.OpenList{By: "h", Closed: true}, Run: run((*search).localBestFirst),
}

// localBestFirst goes on from the child of least h, and backs up to the newest
// waiting node when a node has no new child.
func (s *search) localBestFirst() error {
	return s.searchGraph(graphRules{
		enqueue: func(store *nodestore.Store, children []openChild) {
			slices.SortStableFunc(children, func(a, b openChild) int {
				if s.exact == nil {
					return a.h - b.h
				}
				return cmp.Compare(s.exact(a.h, store.Memo(a.id)), s.exact(b.h, store.Memo(b.id)))
			})
			enqueueOnStack(store, children)
		},
		// Only a depth limit makes the length of a path matter.
		reopen: s.maxDepth != unbounded,
	})
}
