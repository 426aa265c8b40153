package classic

import "taquin/internal/engine"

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
	rules := byF
	if s.admissible {
		rules.proves = s.weight.leastF
	}
	return s.withGraph(rules, func(g *graphSearch) error {
		err := g.run()
		if s.admissible && s.weight != unitWeight {
			s.prove(g.leastOpenF())
		}
		return err
	})
}

var byF = graphRules{push: (*graphSearch).pushByF, newestFirst: true, reopen: true}

// pushByF queues a node by g and the weighted h. A fraction that is admissible and not
// weighted is rounded up, which makes it stronger. Any other keeps its order.
func (s *graphSearch) pushByF(c openChild) {
	if s.exact == nil {
		s.queue(c, c.g+s.weight.times(c.h), c.g)
		return
	}
	h := float64(c.h)
	if !s.admissible || s.weight != unitWeight {
		exact := s.exactValue(c)
		if h < exact+1 { // or else pathmax has raised it
			h = exact
		}
		h = h * float64(s.weight) / float64(unitWeight)
	}
	s.store.PushExact(c.id, float64(c.g)+h, c.g, true)
}

func (s *graphSearch) leastOpenF() int {
	least := s.maxDepth + 1 // the depth limit may have cut off every optimal path
	for id := range s.store.OpenNodes {
		least = min(least, s.store.G(id)+s.store.H(id))
	}
	return least
}
