package ida

import (
	"cmp"
	"math"

	"taquin/internal/engine/quick"
	"taquin/internal/engine/quick/anytime"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// A beam search finds a shortest solution of most 24-puzzles in a tiny part of the time of its proof.
// That says how far the search must go, and spares it the last iteration.
const (
	// guessPart is the part of an iteration's nodes that the beams get before it, up to mostGuessNodes.
	guessPart      = 64
	mostGuessNodes = 200e6
	// mostGuessMemory is the same on every machine, so that the answer is.
	mostGuessMemory = 96 << 20
)

// guess looks for a shorter solution than guessed, within about so many nodes.
func (s *Search) guess(nodes uint64) (err error) {
	goal, before := s.engine.heuristic.Goal, s.Total().Generated
	spent := func(state anytime.State) float64 {
		if err == nil {
			err = s.job.Poll(before + state.Generated)
		}
		if err != nil || len(state.Best) == s.bound {
			return 1
		}
		return float64(state.Generated) / float64(max(nodes, 1))
	}
	beams := quick.Start(grid.Board(goal.Size(), s.job.Tiles), goal, anytime.Budget{Spent: spent, MaxNodes: max(nodes, 1), MaxMemory: s.job.GuessMemory, Helpers: s.job.Cores.Go})
	beams.Improve()
	found := beams.State()
	s.current.add(Count{Generated: found.Generated, Expanded: found.Expanded})
	if s.guessed == nil || len(found.Best) < len(s.guessed) {
		s.guessed = found.Best
	}
	return err
}

// lastBound returns that of the last whole iteration that the search needs, if its guess is optimal.
func (s *Search) lastBound() int {
	last := min(len(s.guessed)-2, s.engine.maxDepth, cmp.Or(s.job.MaxDepth, math.MaxInt))
	return last - (last-s.h0)&1
}

// aim returns the bound of the sweep that runs or comes next. A leap goes 2 beyond what is proven: if
// it finds nothing, that proves both bounds, and what it finds is only a better guess.
func (s *Search) aim() int {
	switch {
	case s.sweep != nil:
		return s.sweep.Bound
	case s.job.Leap && s.settled && s.guessed != nil && s.bound+2 == s.lastBound():
		return s.bound + 2
	}
	return s.bound
}

// guessAgain guesses before a large iteration of a tailored search. It reports whether the best guess is proven optimal.
func (s *Search) guessAgain() (solved bool, err error) {
	if s.guessed == nil {
		return false, nil
	}
	nodes := min(s.Remaining()/guessPart, mostGuessNodes)
	if len(s.guessed) > s.bound && nodes > s.job.OpeningNodes/8 && s.sweep == nil {
		err = s.guess(nodes)
	}
	if len(s.guessed) == s.bound {
		s.solutions = []puzzle.Path{s.guessed}
		return true, nil
	}
	return false, err
}
