package search

import "taquin/internal/engine/prune"

// iterativeDeepening searches to depth 0, 1, 2 and so on. A node at the depth is
// tested but not expanded.
func (s *generalSearch) iterativeDeepening() error {
	tree := s.newTreeSearch(prune.Parent())
	tree.costIsLength = true
	return s.deepen(0, tree.iterate)
}
