package classic

import (
	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// AStar is the entry of A*.
var AStar = engine.Algorithm{
	Name: "astar", Title: "A*", Optimal: true, Takes: inGraph | heuristicOptimal,
	Open: engine.OpenList{By: "f", Queue: true, Closed: true}, Run: run((*search).aStar),
}

// aStar is A* (Hart, Nilsson and Raphael, 1968): least g+h first, and the deepest
// and newest among equals. It reopens, because classic tables are inconsistent.
//
// Invariant: OPEN holds a node of an optimal path, with its optimal g. So the
// least g+h in OPEN is a lower bound, whatever the weight.
func (s *search) aStar() error {
	rules := graphRules{
		reopen: true,
		enqueue: func(store *nodestore.Store, children []openChild) {
			for i := len(children) - 1; i >= 0; i-- {
				c := &children[i]
				store.PushFront(c.id, c.g+s.weight.times(c.h), c.g)
			}
		},
	}
	if s.admissible {
		rules.proves = s.weight.leastF
		if s.weight != unitWeight {
			rules.atEnd = s.proveLeastOpenF
		}
	}
	return s.searchGraph(rules)
}

func (s *search) proveLeastOpenF(store *nodestore.Store) {
	least := s.maxDepth + 1 // the depth limit may have cut off every optimal path
	for node := range store.All() {
		if node.State() == nodestore.Open {
			least = min(least, int(node.G)+int(node.H))
		}
	}
	s.prove(least)
}
