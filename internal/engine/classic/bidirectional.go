package classic

import "taquin/internal/engine"

// Bidirectional is the entry of breadth-first search from both ends.
var Bidirectional = engine.Algorithm{
	Name: "bidirectional", Title: "Bidirectional search", Optimal: true, Takes: twoWay, Backward: true,
	Run: run((*search).bidirectional),
}

// bidirectional takes the node of least g from either OPEN, so the sides take turns
// to finish a depth (Nicholson, 1966). A solution that is not yet found has a node in
// each OPEN, and a move between them.
func (s *search) bidirectional() error {
	return s.searchBothWays(twoWayRules{
		sides: [2]graphRules{{push: (*graphSearch).pushByG}, {push: (*graphSearch).pushByG}},
		next:  func(g [2]int) (int, int) { return lesserSide(g), g[forward] + g[backward] + 1 },
	})
}
