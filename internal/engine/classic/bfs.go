package classic

import "taquin/internal/engine"

// BFS is the entry of breadth-first search.
var BFS = engine.Algorithm{
	Name: "bfs", Title: "Breadth-first search", Optimal: true, Takes: inGraph | engine.AllSolutions | engine.Rules,
	Open: engine.OpenList{By: "g", Queue: true, Closed: true}, Run: run((*search).breadthFirst),
}

// breadthFirst takes the oldest node of OPEN, and stops when it generates the goal.
func (s *search) breadthFirst() error {
	if !s.UnitCosts() {
		// The fewest moves then say nothing of the least cost.
		return s.searchGraph(graphRules{push: (*graphSearch).pushInTurn, testChildren: true, reopen: s.maxDepth != unbounded})
	}
	return s.searchGraph(graphRules{
		push:         (*graphSearch).pushByG,
		testChildren: true,
		// Every board of this depth has been generated, and none was the goal.
		proves: func(depth int) int { return depth + 1 },
	})
}
