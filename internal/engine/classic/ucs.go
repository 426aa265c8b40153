package classic

import "taquin/internal/engine"

// UniformCost is the entry of uniform-cost search.
var UniformCost = engine.Algorithm{
	Name: "ucs", Title: "Uniform-cost search", Optimal: true, Takes: inGraph | engine.AllSolutions | engine.Rules,
	Open: engine.OpenList{By: "g", Queue: true, Closed: true}, Run: run((*search).uniformCost),
}

// uniformCost is Dijkstra's algorithm. Where all moves cost 1, it differs from
// breadth-first search only in that it stops when it takes the goal from OPEN.
func (s *search) uniformCost() error {
	return s.searchGraph(graphRules{push: (*graphSearch).pushByG, reopen: true, proves: func(g int) int { return g }})
}

func (s *graphSearch) pushByG(c openChild) { s.queue(c, c.g, 0) }
