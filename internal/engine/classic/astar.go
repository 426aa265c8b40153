package classic

import (
	"taquin/internal/engine"
	"taquin/internal/engine/nodestore"
)

// AStar is the entry of A*.
var AStar = engine.Algorithm{
	Name: "astar", Title: "A*", Optimal: true, Takes: inGraph | heuristicOptimal | engine.Batch | engine.Pathmax | engine.Rules,
	Open: engine.OpenList{By: "f", Queue: true, Closed: true}, Run: run((*search).aStar),
}

// aStar is A* (Hart, Nilsson and Raphael, 1968): least g+h first, and the deepest
// and newest among equals. It reopens, because classic tables are inconsistent.
//
// Invariant: OPEN holds a node of an optimal path, with its optimal g. So the
// least g+h in OPEN is a lower bound, whatever the weight.
func (s *search) aStar() error {
	rules := graphRules{reopen: true, enqueue: s.enqueueByF}
	if s.admissible {
		rules.proves = s.weight.leastF
		if s.weight != unitWeight {
			rules.atEnd = func(store *nodestore.Store) { s.prove(s.leastOpenF(store)) }
		}
	}
	return s.searchGraph(rules)
}

func (s *search) enqueueByF(store *nodestore.Store, children []openChild) {
	for i := len(children) - 1; i >= 0; i-- {
		s.pushByF(store, children[i])
	}
}

// pushByF queues a node by g and the weighted h. A fraction that is admissible and not
// weighted is rounded up, which makes it stronger. Any other keeps its order.
func (s *search) pushByF(store *nodestore.Store, c openChild) {
	if s.exact == nil {
		store.PushFront(c.id, c.g+s.weight.times(c.h), c.g)
		return
	}
	h := float64(c.h)
	if !s.admissible || s.weight != unitWeight {
		if exact := s.exact(c.h, store.Memo(c.id)); h < exact+1 { // or else pathmax has raised it
			h = exact
		}
		h = h * float64(s.weight) / float64(unitWeight)
	}
	store.PushExact(c.id, float64(c.g)+h, c.g, true)
}

func (s *search) leastOpenF(store *nodestore.Store) int {
	least := s.maxDepth + 1 // the depth limit may have cut off every optimal path
	for id, node := range store.All() {
		if node.State() == nodestore.Open {
			least = min(least, store.G(id)+store.H(id))
		}
	}
	return least
}
