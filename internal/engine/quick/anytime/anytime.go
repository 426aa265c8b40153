// Package anytime has what the quick searches share: their findings, their budget, and the tools of a beam.
package anytime

import "taquin/puzzle"

// State is what a search has found so far.
type State struct {
	// Best is the shortest solution known.
	Best puzzle.Path
	// H0 is the lower bound that it began with; Bound is the greatest lower bound proven.
	H0, Bound           int
	Generated, Expanded uint64
	PeakWidth           int
}

// Optimal reports whether Best is proven to be shortest.
func (s State) Optimal() bool { return len(s.Best) == s.Bound }

// Offer keeps a solution, which may be nil, if it is the shortest.
func (s *State) Offer(path puzzle.Path) {
	if s.Best == nil || path != nil && len(path) < len(s.Best) {
		s.Best = path
	}
}

// Learn takes over the findings and the counts of another search of the board.
func (s *State) Learn(other State) {
	s.Offer(other.Best)
	s.Bound = max(s.Bound, other.Bound)
	s.Generated += other.Generated
	s.Expanded += other.Expanded
}

// Budget limits a search.
type Budget struct {
	// Spent returns the share of the budget that is used. It is called often, and
	// the search stops once it returns 1 or more.
	Spent func(State) float64
	// MaxNodes, if above 0, is where the search stops at the latest.
	MaxNodes uint64
	// MaxMemory bounds the bytes of the beam.
	MaxMemory int64
	// Helpers, if set, runs work on the caller's thread and on up to so many others.
	Helpers func(most int, work func())
}
