// Package quick finds good solutions of boards of any size in a short time.
//
// The first solution is built line by line. Beam searches of growing width then
// look for shorter ones, stretches of the best are replaced, and IDA* raises the lower
// bound; the work ends when the budget is spent or the two meet.
// docs/quick.md gives the method and its results.
package quick

import (
	"math"

	"taquin/internal/engine/quick/anytime"
	"taquin/internal/engine/quick/fitted"
	"taquin/puzzle"
)

const (
	leastWidth    = 3
	firstWidth    = 6
	greatestWidth = 1 << 22
	widthGrowth   = 8

	// firstProofNodes settles every board of up to 9 cells, in a few milliseconds at most.
	firstProofNodes = 1 << 17
	// proofShare is the part of the budget that raises the bound even if no proof is in sight.
	proofShare = 0.03
	// The beams leave these parts for shortening their answer. The fitted score leaves little to find.
	shortenFittedShare, shortenOtherShare = 0.01, 0.08
)

// Search is the work on one board.
type Search struct {
	meter   meter
	prover  *prover
	planner *planner
}

// Start builds the first solution of a solvable board, whatever the budget, and
// takes a glance at whether the board is easy to solve optimally.
func Start(board, goal puzzle.Board, budget anytime.Budget) *Search {
	if budget.MaxNodes == 0 {
		budget.MaxNodes = math.MaxUint64
	}
	s := &Search{meter: meter{State: anytime.State{Generated: 1}, budget: budget}}
	f := newField(board, goal)
	s.prover, s.planner = newProver(f, &s.meter), newPlanner(f, &s.meter)
	s.planner.manual.solve(f.whole)
	s.offer()
	s.prove(proofShare, firstProofNodes)
	return s
}

// State returns what has been found so far.
func (s *Search) State() anytime.State { return s.meter.State }

// Learn takes over the findings and the counts of another search of the board.
func (s *Search) Learn(other anytime.State) {
	// The prover's bound must keep the parity of the solutions.
	other.Bound += (other.Bound + s.meter.H0) % 2
	s.meter.Learn(other)
	s.planner.restart()
	s.planner.play(s.meter.Best...)
	s.offer() // for it may have loops
}

// Prepare lays out the weights that the beams will begin with, which takes some
// milliseconds once in a process. Improve does so itself if need be.
func (s *Search) Prepare() {
	if s.planner.whole.suitsFitted() {
		fitted.Prepare(s.planner.problem(s.planner.whole))
	}
}

// Improve works until the budget is spent or the best solution is proven optimal.
func (s *Search) Improve() { s.ImproveUntil(1) }

// ImproveUntil is Improve with a share of the budget.
func (s *Search) ImproveUntil(share float64) {
	s.meter.poll()
	s.prove(min(s.meter.share+proofShare, share), math.MaxUint64)
	shortenShare := shortenOtherShare
	if s.planner.whole.suitsFitted() {
		shortenShare = shortenFittedShare
	}
	s.widen(share - shortenShare)
	s.shorten(min(s.meter.share+2*shortenShare, share))
	s.prove(share, math.MaxUint64)
}

// widen runs ever wider beams until a share of the budget is spent.
func (s *Search) widen(share float64) {
	widest := func() int {
		return int(max(min(s.meter.budget.MaxMemory/s.planner.bytesPerWidth(len(s.meter.Best)), greatestWidth), 1))
	}
	width, effort := min(firstWidth, widest()), fullLevel*len(s.meter.Best)/2
	for previous := 0; width > previous && s.goOn(share); {
		before, t := s.meter.share, newThrottle(&s.meter, width, effort)
		if s.planner.solve(&t, len(s.meter.Best)) {
			s.offer()
		}
		s.meter.poll()
		cost := s.meter.share - before
		if s.proofIsCheaper(cost * widthGrowth) {
			s.prove(min(s.meter.share+2*cost*widthGrowth, share), math.MaxUint64)
		}
		previous = width
		width = min(nextWidth(width, cost, share-s.meter.share), widest())
		effort = t.effort
	}
}

// shorten replaces ever longer stretches until a share of the budget is spent.
func (s *Search) shorten(share float64) {
	// A stretch that is the whole solution is the prover's work.
	for stretch := firstStretch; stretch < len(s.meter.Best) && s.goOn(share); stretch += stretchGrowth {
		s.planner.shorten(s.meter.Best, stretch, &s.meter)
		if len(s.planner.path) < len(s.meter.Best) {
			s.offer()
		}
	}
}

// goOn lets the searches run up to a share of the budget, and reports whether they have use for it.
func (s *Search) goOn(share float64) bool {
	s.meter.allow(share, s.meter.budget.MaxNodes)
	return !s.meter.stopped && !s.State().Optimal()
}

// nextWidth returns the width of the run after one that took cost of the budget.
// The last run that fits takes all that is left.
func nextWidth(width int, cost, left float64) int {
	if cost*widthGrowth*widthGrowth < left {
		return width * widthGrowth
	}
	return int(float64(width) * left / cost)
}

// proofIsCheaper reports whether a proof seems to need less than a share of the budget.
func (s *Search) proofIsCheaper(share float64) bool {
	return s.prover.forecast()*s.meter.share/float64(s.meter.Generated) < share
}

func (s *Search) prove(share float64, maxNodes uint64) {
	s.meter.allow(share, min(maxNodes, s.meter.budget.MaxNodes))
	if s.prover.raise() {
		s.offer()
	}
}

// offer keeps the solution on the field if it is the shortest.
func (s *Search) offer() { s.meter.Offer(s.planner.withoutLoops()) }
