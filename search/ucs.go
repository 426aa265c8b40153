package search

// uniformCost is Dijkstra's algorithm. All moves cost 1, so it differs from
// breadth-first search only in that it stops when it takes the goal from OPEN.
func (s *generalSearch) uniformCost() error {
	return s.searchGraph(graphRules{enqueue: enqueueByDepth, proves: func(g int) int { return g }})
}
