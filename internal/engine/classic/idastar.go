package classic

import (
	"taquin/internal/engine"
	"taquin/internal/engine/prune"
)

// IDA is the entry of IDA* with an automaton. Where the heuristic is tables alone,
// with no weight and no observer, package catalog gives the work to a tuned search.
var IDA = engine.Algorithm{
	Name: "ida", Title: "IDA*", Optimal: true, Takes: inTree | heuristicOptimal | engine.Pruning | engine.Pathmax | engine.Rules,
	Open: engine.OpenList{By: "f"}, Run: run(func(s *search) error { return s.idaStar(s.Automaton(s.NoPruning)) }),
}

// PlainIDA is the entry of the textbook's IDA*, which forbids only the move back.
var PlainIDA = engine.Algorithm{
	Name: "ida-plain", Title: "Textbook IDA*", Optimal: true, Takes: inTree | heuristicOptimal | engine.Pathmax | engine.Rules,
	Open: engine.OpenList{By: "f"}, Run: run(func(s *search) error { return s.idaStar(s.Automaton(true)) }),
}

// idaStar is IDA* (Korf, 1985) for any evaluator. Each bound is the least cost
// that the last iteration cut off.
func (s *search) idaStar(automaton *prune.Automaton) error {
	bound := s.weight.times(s.result.H0)
	if s.suitsManhattanKernel() {
		return s.deepen(bound, s.newManhattanKernel(automaton).iterate)
	}
	return s.deepen(bound, s.newTreeSearch(automaton).iterate)
}
