package classic

import "taquin/internal/engine"

// LocalBestFirst is the entry of local best-first search.
var LocalBestFirst = engine.Algorithm{
	Name: "local", Title: "Local best-first search", Takes: inGraph | engine.Informed | engine.Rules,
	Open: engine.OpenList{By: "h", Closed: true}, Run: run((*search).localBestFirst),
}

// localBestFirst goes on from the child of least h, and backs up to the newest
// waiting node when a node has no new child.
func (s *search) localBestFirst() error {
	return s.searchGraph(graphRules{
		push: (*graphSearch).pushInTurn, newestFirst: true, byValue: true,
		// Only a depth limit makes the length of a path matter.
		reopen: s.maxDepth != unbounded,
	})
}
