package classic

import "taquin/internal/engine"

// IterativeDeepening is the entry of iterative deepening search.
var IterativeDeepening = engine.Algorithm{
	Name: "ids", Title: "Iterative deepening", Optimal: true, Takes: inTree | engine.AllSolutions | engine.Rules,
	Open: engine.OpenList{By: "g"}, Run: run((*search).iterativeDeepening),
}

// iterativeDeepening searches to depth 0, 1, 2 and so on. A node at the depth is
// tested but not expanded.
func (s *search) iterativeDeepening() error {
	tree := s.newTreeSearch(s.Automaton(true))
	tree.costIsLength = true
	return s.deepen(0, tree.iterate)
}
