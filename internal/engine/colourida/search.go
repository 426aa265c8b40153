// Package colourida is the fast IDA* for rules other than the usual ones. It reads the tables
// of package colour, and asks an [engine.Problem] for the rest.
//
// It expands the top of its stack in batches, so that the reads of the tables, which
// miss the cache, overlap (batch.go). Threads share a long iteration (lanes.go).
// Under tile costs the bound leaps, and the last iteration goes on as branch and bound.
//
// A node has no parent pointer, only the first steps of its path. Once the optimum is
// known, the rest comes from searching again below those steps, which is a moment's work.
package colourida

import (
	"cmp"
	"errors"
	"runtime"
	"sync/atomic"

	"taquin/internal/engine"
	"taquin/internal/engine/classic"
	"taquin/internal/engine/prune"
	"taquin/internal/table/colour"
	"taquin/puzzle"
)

// Entry runs IDA* on tables alone, under other rules.
var Entry = engine.Algorithm{Name: classic.IDA.Name, Optimal: true, Tuned: true, Takes: classic.IDA.Takes | engine.Checkpoint, Run: run}

type search struct {
	*engine.Task
	colours   *colour.Heuristic
	automaton *prune.Automaton
	// remembers says that the search drops the boards that it has seen (seen.go).
	remembers bool
	seen      seen
	// steps is by the blank's cell, and by the moves that are allowed.
	steps  [32][everyMove + 1][]step
	stride int
	start  node

	// result has the counts and the proven bound, and sum the findings of the iteration.
	result  *engine.Result
	sum     findings
	growth  engine.Growth
	repeats engine.Repeats

	// These are of the iteration. began is its first bound.
	began int
	lanes []*lane
	next  atomic.Int64 // the next lane to have its turn

	// These are set once the path is being recovered, which no limit cuts short before graceEnd nodes.
	dealtFrom, graceEnd uint64
}

func run(t *engine.Task, r *engine.Result) error {
	defer runtime.KeepAlive(t.Tables)
	s := newSearch(t, r)
	defer s.dropLanes(everyLane)
	r.H0, r.Generated, r.PeakFrontier = s.pushAfresh(new(lane), s.start), 1, 1
	if s.isGoal(&s.start) {
		r.Moves, r.Optimal = puzzle.Path{}, true
		return nil
	}
	r.LowerBound = max(r.H0, t.Proven, 1)
	err := s.deepen()
	circled := errors.Is(err, engine.ErrCircling)
	if err != nil && !circled {
		s.Report(s.standing(err))
	}
	if r.Running(s.began).Expanded > 0 {
		r.EndIteration(s.began)
	}
	switch {
	case circled:
		err = classic.FinishCircling(t, r)
		if err != nil {
			t.Report(engine.Standing{Bound: r.LowerBound, Generated: r.Generated, Stopped: err})
		}
	case s.sum.best != nil && (err == nil || engine.IsLimit(err)):
		moves, failed := s.recoverPath()
		r.Moves, r.Optimal = moves, err == nil && failed == nil
		return cmp.Or(failed, err)
	}
	return err
}

// deepen raises the bound until a solution is proven optimal.
func (s *search) deepen() error {
	r, limit := s.result, s.CostLimit(s.Limits.MaxDepth)
	s.resume(limit)
	for bound := r.LowerBound; r.LowerBound <= limit; {
		if len(s.lanes) == 0 {
			s.began = min(bound, limit)
			s.plant(s.start, s.began)
		}
		if err := s.drain(); err != nil {
			return err
		}
		if s.sum.best != nil {
			r.LowerBound = s.sum.best.g
			return nil
		}
		done := r.EndIteration(s.began)
		r.LowerBound, bound = s.sum.leastCut, s.sum.leastCut
		if !s.UnitCosts() {
			bound = s.growth.Next(done, s.sum.leastCut)
		}
		if err := s.poll(); err != nil && r.LowerBound <= limit {
			return err
		}
	}
	return s.BeyondLimit(limit)
}

// plant begins an iteration, which looks for the cheapest solution below a root that is within a bound.
func (s *search) plant(root node, bound int) {
	s.dropLanes(everyLane)
	s.lanes = append(s.lanes, newLane())
	s.sum.bound = bound
	s.sum.leastCut = engine.Unbounded
	s.sum.best = nil
	s.pushAfresh(s.lanes[0], root)
	s.seen.advance(s.recovering())
}

func (s *search) poll() error {
	if !s.recovering() {
		s.Report(s.standing(nil))
	} else if s.result.Generated < s.graceEnd {
		return s.Context.Err()
	}
	return s.Poll(s.result.Generated)
}

func (s *search) standing(stopped error) engine.Standing {
	remaining := func() uint64 { return engine.Remaining(s.result.Iterations, s.result.Generated) }
	return engine.Standing{Bound: s.result.LowerBound, Generated: s.result.Generated, Remaining: remaining, State: s.snapshot, Stopped: stopped}
}

func (s *search) isGoal(n *node) bool { return s.IsGoal(n.tiles[:s.Grid.Cells()], int(n.blank)) }

// suffices reports whether there is a solution, and no cheaper one is wanted.
func (s *search) suffices(best *node) bool {
	return best != nil && (best.g <= s.result.LowerBound || s.recovering())
}

func (s *search) recovering() bool { return s.graceEnd > 0 }

// offer notes a solution. The lane wants only cheaper ones from then on.
func (w *worker) offer(goal node) {
	if w.best == nil || goal.g < w.best.g {
		w.best, w.bound = &goal, goal.g-1
	}
}

// recoverPath returns a path that costs no more than the best solution.
func (s *search) recoverPath() (path puzzle.Path, err error) {
	uncounted := *s.result
	s.result = &uncounted
	// This is many times what it needs, unless the solution was found by luck.
	s.dealtFrom, s.graceEnd = s.result.Generated, s.result.Generated*9/8+1<<22
	for at := s.start; ; {
		goal := *s.sum.best
		for i := range min(goal.depth, openingSteps) {
			step := s.steps[at.blank][everyMove][goal.opening>>(stepBits*i)&(1<<stepBits-1)]
			path = s.AppendMoves(path, step.move, int(at.blank), int(step.target))
			at.g, at.state = at.g+s.Cost(at.tiles[step.target]), s.automaton.Next[at.state][step.move]
			s.Grid.Slide(at.tiles[:], int(at.blank), int(step.target))
			at.blank = step.target
		}
		if goal.depth <= openingSteps {
			return path, nil
		}
		s.plant(at, goal.g)
		err := s.drain()
		if err != nil || s.sum.best == nil {
			return nil, cmp.Or(err, errors.New("internal error: a solution cannot be found again"))
		}
	}
}
