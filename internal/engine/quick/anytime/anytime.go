// Package anytime has what the quick searches share: their findings and their budget.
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

// Budget limits a search.
type Budget struct {
	// Spent returns the share of the budget that is used. It is called often, and
	// the search stops once it returns 1 or more.
	Spent func(State) float64
	// MaxNodes, if above 0, is where the search stops at the latest.
	MaxNodes uint64
	// MaxMemory bounds the bytes of the beam.
	MaxMemory int64
	// Helpers, if set, lends threads to the beam.
	Helpers func(work func()) bool
}
