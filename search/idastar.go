package search

import "taquin/internal/engine/prune"

// idaStar is IDA* (Korf, 1985) for any evaluator. Each bound is the least cost
// that the last iteration cut off. [PlainIDA] forbids only the move back.
func (s *generalSearch) idaStar() error {
	automaton := prune.Duplicates()
	if s.options.Algorithm == PlainIDA || s.options.NoPruning {
		automaton = prune.Parent()
	}
	bound := s.weight.times(s.result.H0)
	if s.suitsManhattanKernel() {
		return s.deepen(bound, s.newManhattanKernel(automaton).iterate)
	}
	return s.deepen(bound, s.newTreeSearch(automaton).iterate)
}
