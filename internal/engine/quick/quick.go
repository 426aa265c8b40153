// Package quick finds good solutions of boards of any size in a short time.
//
// The first solution is built line by line. Beam searches of growing width then
// look for shorter ones, and IDA* raises the lower bound; the work ends when the
// budget is spent or the two meet. docs/quick.md gives the method and its results.
package quick

import (
	"math"

	"taquin/puzzle"
)

const (
	leastWidth    = 3
	greatestWidth = 1 << 22
	widthGrowth   = 4

	// glanceNodes settles every board of up to 9 cells, in a few milliseconds at most.
	glanceNodes = 1 << 17
	// proofShare is the part of the budget that raises the bound even if no proof is in sight.
	proofShare = 0.03
)

// State is what a search has found so far.
type State struct {
	// Best is the shortest solution known. It meets no board twice.
	Best puzzle.Path
	// H0 is Manhattan distance with linear conflict; Bound is the greatest lower bound proven.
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
}

// Search is the work on one board.
type Search struct {
	budget  Budget
	meter   meter
	prover  *prover
	planner *planner
	best    puzzle.Path
}

// Start builds the first solution of a solvable board, whatever the budget, and
// takes a glance at whether the board is easy to solve optimally.
func Start(board, goal puzzle.Board, budget Budget) *Search {
	if budget.MaxNodes == 0 {
		budget.MaxNodes = math.MaxUint64
	}
	s := &Search{budget: budget}
	s.meter = meter{generated: 1, spent: func() float64 { return budget.Spent(s.State()) }}
	f := newField(board, goal)
	s.prover, s.planner = newProver(f, &s.meter), newPlanner(f, &s.meter)
	s.planner.hand.solve(f.whole)
	s.best = f.withoutLoops()
	s.prove(proofShare, glanceNodes)
	return s
}

// State returns what has been found so far.
func (s *Search) State() State {
	return State{s.best, s.prover.h0, s.prover.bound, s.meter.generated, s.meter.expanded, s.meter.peak}
}

// Learn takes over the findings and the counts of another search of the board.
func (s *Search) Learn(other State) {
	if other.Best != nil && len(other.Best) < len(s.best) {
		s.best = other.Best
	}
	// The prover's bound must keep the parity of the solutions.
	s.prover.bound = max(s.prover.bound, other.Bound+(other.Bound+s.prover.h0)%2)
	s.meter.generated += other.Generated
	s.meter.expanded += other.Expanded
}

// Improve works until the budget is spent or the best solution is proven optimal.
func (s *Search) Improve() {
	s.meter.poll()
	s.prove(s.meter.share+proofShare, math.MaxUint64)

	widest := int(max(min(s.budget.MaxMemory/bytesPerWidth, greatestWidth), 1))
	width, levels := min(2*leastWidth, widest), len(s.best)/2
	for previous := 0; width > previous && s.goOn(); {
		before := s.meter.share
		levels = s.planner.solve(newThrottle(&s.meter, width, levels))
		s.offer()
		s.meter.poll()
		cost := s.meter.share - before
		if s.proofIsCheaper(cost * widthGrowth) {
			s.prove(s.meter.share+2*cost*widthGrowth, math.MaxUint64)
		}
		previous, width = width, min(nextWidth(width, cost, 1-s.meter.share), widest)
	}
	s.prove(1, math.MaxUint64)
}

// goOn gives the searches the rest of the budget, and reports whether they have use for it.
func (s *Search) goOn() bool {
	s.meter.allow(1, s.budget.MaxNodes)
	return !s.meter.stopped && !s.State().Optimal()
}

// nextWidth returns the width of the run after one that took cost of the budget.
// The last run that fits takes all that is left.
func nextWidth(width int, cost, left float64) int {
	if cost*widthGrowth*(1+widthGrowth) < left {
		return width * widthGrowth
	}
	return int(float64(width) * left / cost)
}

// proofIsCheaper reports whether a proof seems to need less than a share of the budget.
func (s *Search) proofIsCheaper(share float64) bool {
	return s.prover.forecast(len(s.best))*s.meter.share/float64(s.meter.generated) < share
}

func (s *Search) prove(share float64, maxNodes uint64) {
	s.meter.allow(min(share, 1), min(maxNodes, s.budget.MaxNodes))
	if s.prover.raise(len(s.best)) {
		s.offer()
	}
}

// offer keeps the solution on the field if it is the shortest.
func (s *Search) offer() {
	if path := s.planner.withoutLoops(); len(path) < len(s.best) {
		s.best = path
	}
}
