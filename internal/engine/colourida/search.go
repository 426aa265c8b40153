// Package colourida is the fast IDA* for rules other than the usual ones. It reads the tables
// of package colour, and asks an [engine.Problem] for the rest.
//
// It expands the top of its stack in batches, so that the reads of the tables, which
// miss the cache, overlap (batch.go). A thread that finds a core idle gives it half of
// its stack. Under tile costs the bound leaps, and the last iteration goes on as branch and bound.
//
// A node has no parent pointer, only the first steps of its path. Once the optimum is
// known, the rest comes from searching again below those steps, which is a moment's work.
package colourida

import (
	"cmp"
	"errors"
	"runtime"
	"sync"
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
	// remembers says that the workers drop the boards that they have seen (seen.go).
	remembers bool
	era       era
	// steps is by the blank's cell, and by the moves that are allowed.
	steps [32][everyMove + 1][]step

	// These are of the iteration. Only paths that cost up to bound are wanted.
	bound               atomic.Int64
	generated, expanded atomic.Uint64
	stopped             atomic.Bool
	helpers             sync.WaitGroup
	// graceEnd is set once the path is being recovered, which no limit cuts short before so many nodes.
	graceEnd uint64

	mutex    sync.Mutex
	proven   int
	leastCut int
	best     *node
	peak     int
	repeats  engine.Repeats
	err      error
}

func run(t *engine.Task, r *engine.Result) error {
	err := solve(t, r)
	if errors.Is(err, engine.ErrCircling) {
		err = classic.FinishCircling(t, r)
	}
	if err != nil {
		t.Report(engine.Standing{Bound: r.LowerBound, Generated: r.Generated, Stopped: err})
	}
	return err
}

func solve(job *engine.Task, r *engine.Result) error {
	defer runtime.KeepAlive(job.Tables)
	s := newSearch(job)
	w := s.newWorker()
	defer workers.Put(w)
	start := node{blank: uint8(job.Start.Blank())}
	peers := job.Game.Peers()
	for cell, tile := range job.Start.Tiles() {
		start.tiles[cell] = uint8(peers[tile]) // so that boards which the rules cannot tell apart are equal
	}
	r.H0 = w.pushRoot(start)
	s.generated.Store(1)
	if s.isGoal(&start) {
		r.Moves, r.Optimal, r.Generated, r.PeakFrontier = puzzle.Path{}, true, 1, 1
		return nil
	}
	s.proven = max(r.H0, job.Proven, 1)
	err := s.deepen(w, start, r)
	r.LowerBound, r.PeakFrontier = s.proven, uint64(max(s.peak, 1))
	if s.best != nil && (err == nil || engine.IsLimit(err)) {
		var failed error
		if r.Moves, failed = s.recoverPath(w, start); failed != nil {
			return failed
		}
		r.Optimal = err == nil
	}
	return err
}

func (s *search) deepen(w *worker, start node, r *engine.Result) error {
	var growth engine.Growth
	limit := s.CostLimit(s.Limits.MaxDepth)
	r.Generated = 1
	for bound, before := s.proven, uint64(0); s.proven <= limit; before = r.Generated {
		bound = min(bound, limit)
		s.iterate(w, start, bound)
		done := engine.Iteration{Bound: bound, Generated: s.generated.Load() - before, Expanded: s.expanded.Load() - r.Expanded}
		r.Iterations, r.Generated, r.Expanded = append(r.Iterations, done), s.generated.Load(), s.expanded.Load()
		switch {
		case s.best != nil && (s.err == nil || s.best.g <= s.proven):
			s.proven = s.best.g
			return nil
		case s.err != nil:
			return s.err
		}
		s.proven, bound = s.leastCut, s.leastCut
		if !s.UnitCosts() {
			bound = growth.Next(done, s.leastCut)
		}
	}
	return s.BeyondLimit(limit)
}

// iterate finds the cheapest solution below a root that is within a bound.
func (s *search) iterate(w *worker, root node, bound int) {
	s.bound.Store(int64(bound))
	s.stopped.Store(false)
	s.leastCut = engine.Unbounded
	s.era.advance(s.graceEnd > 0)
	w.pushRoot(root)
	w.drain()
	s.Cores.Leave() // the helpers may borrow this thread's core meanwhile
	s.helpers.Wait()
	s.Cores.Enter()
}

// drain searches until the stack is empty.
func (w *worker) drain() {
	s := w.search
	w.leastCut, w.peak = engine.Unbounded, 0
	for len(w.nodes) > 0 && !s.stopped.Load() {
		if w.expandBatch(); w.generated >= engine.PollEvery || s.Limits.MaxNodes > 0 {
			w.poll()
		}
	}
	s.generated.Add(w.generated)
	s.expanded.Add(w.expanded)
	w.generated, w.expanded = 0, 0
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.leastCut, s.peak = min(s.leastCut, w.leastCut), max(s.peak, w.peak)
}

// sharedFrom is the nodes before which a search keeps to one thread, and so to one answer.
const sharedFrom = 1 << 18

func (w *worker) poll() {
	s := w.search
	generated := s.generated.Add(w.generated)
	w.generated = 0
	err := s.Context.Err()
	if generated >= s.graceEnd {
		err = s.Poll(generated)
	}
	s.mutex.Lock()
	if s.graceEnd == 0 {
		s.Report(engine.Standing{Bound: s.proven, Generated: generated})
	}
	err = cmp.Or(err, w.checkCircling())
	if err != nil && !s.stopped.Swap(true) {
		s.err = err
	}
	s.mutex.Unlock()
	if generated >= sharedFrom && len(w.nodes) >= 4*batchSize && s.Cores.Borrow() {
		helper := w.split()
		s.helpers.Go(func() {
			helper.drain()
			workers.Put(helper)
			s.Cores.Leave()
		})
	}
}

// checkCircling needs the mutex.
func (w *worker) checkCircling() (err error) {
	for _, sample := range w.samples {
		err = w.repeats.Add(sample)
	}
	w.samples = w.samples[:0]
	// Each move of a path leaves about a batch on the stack.
	if len(w.nodes) > batchSize*engine.LongestPath && !w.UnitCosts() {
		return engine.ErrCircling
	}
	return err
}

// split gives every other node to a new worker.
func (w *worker) split() *worker {
	helper, kept := w.newWorker(), 0
	for i := range w.nodes {
		if state := w.states[i*w.stride:][:w.stride]; i%2 == 0 {
			w.nodes[kept] = w.nodes[i]
			copy(w.states[kept*w.stride:], state)
			kept++
		} else {
			helper.nodes, helper.states = append(helper.nodes, w.nodes[i]), append(helper.states, state...)
		}
	}
	w.nodes, w.states = w.nodes[:kept], w.states[:kept*w.stride]
	return helper
}

func (s *search) isGoal(n *node) bool { return s.IsGoal(n.tiles[:s.Grid.Cells()], int(n.blank)) }

// offer notes a solution. Only cheaper ones are wanted from then on.
func (s *search) offer(goal node) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.best == nil || goal.g < s.best.g {
		s.best = &goal
		s.bound.Store(int64(goal.g - 1))
	}
	if goal.g <= s.proven || s.graceEnd > 0 {
		s.stopped.Store(true)
	}
}

// recoverPath returns a path that costs no more than the best solution.
func (s *search) recoverPath(w *worker, at node) (path puzzle.Path, err error) {
	// This is many times what it needs, unless the solution was found by luck.
	s.graceEnd, s.err = s.generated.Load()*9/8+1<<22, nil
	for {
		goal := *s.best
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
		s.best = nil
		s.iterate(w, at, goal.g)
		if s.best == nil || s.err != nil {
			return nil, cmp.Or(s.err, errors.New("internal error: a solution cannot be found again"))
		}
	}
}
