package ida

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"taquin/internal/engine"
	"taquin/puzzle"
)

// Job is one solvable board, and what is wanted of it.
type Job struct {
	Tiles []uint8
	// MaxDepth, if above 0, ends the search with ErrTooDeep before a greater bound.
	MaxDepth int
	// Proven is a length that every solution is known to need. After the opening,
	// the search skips the bounds below it.
	Proven int
	// Quota, if above 0, ends the search with engine.ErrQuota once it has generated,
	// or is about to generate, that many nodes. The place does not depend on the threads.
	Quota uint64
	// ArenaNodes bounds the first phase. It defaults to DefaultArenaNodes.
	ArenaNodes int
	// GuessMemory, if above 0, lowers the bytes that a guess may take.
	GuessMemory int64
	// OpeningNodes, if above 0, replaces the size of the iteration that ends the opening.
	OpeningNodes uint64

	// Leap lets a search that has a guess skip the last but one of its whole iterations. That
	// saves an eighth of the time, but the bound that it has proven lags while it runs.
	Leap bool

	// Length, if above 0, is the optimal length, and asks for up to Solutions
	// solutions of that length.
	Length, Solutions int

	// Poll is called, from any thread, whenever one has generated PollEvery more
	// nodes. It is told of all nodes so far, and its error ends the search.
	Poll      func(generated uint64) error
	PollEvery uint64
	// Load, if set, runs the wait for a library's tables, during which nothing polls. If it
	// returns [errNoLibrary], the search goes on with the given views.
	Load func(wait func(context.Context) error) error
	// Cores lends further threads. It may be nil.
	Cores *engine.Cores
	// Pause, if set, is called many times a second during a sweep, while no thread
	// works. It may take the search's [Search.Snapshot]. Its error ends the search.
	Pause func() error
}

// DefaultArenaNodes is enough to finish most 15-puzzles in the first phase, and few
// enough that this phase, which has one thread, stays in the cache and takes some milliseconds.
const DefaultArenaNodes = 1 << 15

// MinArenaNodes is the least arena in which a search can begin.
const MinArenaNodes = 8

// ErrTooDeep means that no solution lies within Job.MaxDepth.
var ErrTooDeep = errors.New("no solution lies within the depth limit")

var errNoLibrary = errors.New("the library cannot be loaded")

// Count is an amount of work.
type Count struct {
	Generated, Expanded uint64
}

func (c *Count) add(other Count) {
	c.Generated += other.Generated
	c.Expanded += other.Expanded
}

// Iteration is the work done under one bound.
type Iteration struct {
	Bound int
	Count
}

// Search is the search of one board. Its methods are not for concurrent use,
// except for [Search.RunSweep].
type Search struct {
	engine *Engine
	job    Job
	arena  *arena
	// boards has the one from which each side begins.
	boards [2][]uint8
	h0     int

	bound     int
	finished  []Iteration
	earlier   Count // the sum of finished
	current   Count // under this bound, outside the sweep
	peak      uint64
	solutions []puzzle.Path

	roots []root
	// library is nil unless the search may be tailored. It has had so many fittings.
	library  *Library
	fittings int
	// guessed is the shortest solution that is known, if any, which may not be optimal.
	guessed puzzle.Path
	// sizes has the engine's estimated nodes under some bounds.
	sizes map[int]float64
	// rooted is the bound of the first phase. It lags behind bound after tailoring.
	rooted int
	// weighed is the bound under which the roots got their weights.
	weighed int
	// settled reports that the opening is over: the roots keep their order and weights.
	settled bool
	sweep   *Sweep
}

// NodeSize returns the bytes to allow for a node. They do not depend on the kernel, so neither does a search within a limit of memory.
func (e *Engine) NodeSize() int { return int(portableNodeSize(e.heuristic)) }

// Start begins a search. The caller must Close it.
func (e *Engine) Start(job Job) (*Search, error) {
	job.ArenaNodes = max(MinArenaNodes, cmp.Or(job.ArenaNodes, DefaultArenaNodes))
	job.OpeningNodes = cmp.Or(job.OpeningNodes, openingNodes)
	job.GuessMemory = min(cmp.Or(job.GuessMemory, mostGuessMemory), mostGuessMemory)
	job.Solutions = max(1, job.Solutions)
	job.PollEvery = cmp.Or(job.PollEvery, 4096)
	if job.Poll == nil {
		job.Poll = func(uint64) error { return nil }
	}
	if job.Load == nil {
		job.Load = func(wait func(context.Context) error) error {
			if wait(context.Background()) != nil {
				return errNoLibrary
			}
			return nil
		}
	}
	s := &Search{engine: e, job: job, library: e.library, current: Count{Generated: 1}, peak: 1, sizes: map[int]float64{}}
	s.boards = [2][]uint8{forward: job.Tiles, backward: e.goal}
	if err := s.plant(); err != nil {
		return nil, err
	}
	s.h0, s.bound = s.rooted, s.rooted
	return s, nil
}

// plant takes an arena, and puts the first nodes in it.
func (s *Search) plant() (err error) {
	e := s.engine
	s.arena, err = e.takeArena(s.job.ArenaNodes)
	if err != nil {
		return err
	}
	s.roots, s.rooted, s.arena.open = nil, 0, len(e.sides)
	for _, side := range e.sides {
		first := s.arena.clone(nil)
		h, err := e.makeStart(s.boards[side], side, first.node())
		if err != nil {
			return err
		}
		s.arena.file(e, []ref{first})
		s.rooted = max(s.rooted, h)
	}
	return nil
}

// Close gives the search's memory back.
func (s *Search) Close() {
	if s.arena != nil && s.engine.signature != nil {
		s.arena.block.Free() // no other search has this engine
	} else if s.arena != nil {
		s.engine.arenas.Put(s.arena)
	}
	s.arena = nil
}

// Run searches until the board is solved, or an error ends the search.
func (s *Search) Run() error {
	solved, err := s.Open()
	for !solved && err == nil && s.bound < max(s.job.Proven, s.job.Length) {
		s.sweep, err = nil, s.raiseBound()
	}
	for !solved && err == nil {
		err = s.iterate()
		solved = len(s.solutions) > 0
	}
	return err
}

// iterate sweeps all roots under the bound, and raises it if nothing is found.
func (s *Search) iterate() error {
	if s.job.Quota > 0 && s.Expected() >= s.job.Quota {
		return engine.ErrQuota
	}
	solved, err := s.guessAgain()
	if solved || err != nil {
		return err
	}
	s.beginSweep()
	poll := func(generated uint64) error { return s.job.Poll(s.earlier.Generated + generated) }
	err = s.RunSweep(s.sweep, s.job.Cores, poll, s.job.Pause)
	s.peak = max(s.peak, uint64(len(s.roots)+s.sweep.tallest))
	// A solution is optimal even if a limit kept earlier roots from finishing.
	found, leapt := s.sweep.Solutions(), s.sweep.Bound > s.bound
	if err != nil && (len(found) < s.job.Solutions || leapt) {
		return err
	}
	if leapt && len(found) == 0 {
		s.finished, s.bound = append(s.finished, Iteration{Bound: s.bound}), s.sweep.Bound
	}
	s.current.add(s.sweep.Total())
	s.sweep = nil
	switch {
	case len(found) == 0:
		return s.raiseBound()
	case leapt:
		s.guessed = found[0]
	default:
		s.solutions = found[:min(len(found), s.job.Solutions)]
	}
	return nil
}

// beginSweep makes the bound's sweep, unless there is one. It takes over the bound's work so far, so that a snapshot has that.
func (s *Search) beginSweep() {
	if s.sweep == nil {
		s.sweep, s.current = &Sweep{Bound: s.aim(), End: len(s.roots), Done: Tally{Count: s.current}}, Count{}
	}
}

func (s *Search) raiseBound() error {
	s.finished = append(s.finished, Iteration{s.bound, s.current})
	s.earlier.add(s.current)
	s.current = Count{}
	s.bound += 2
	return s.checkBound()
}

func (s *Search) checkBound() error {
	if s.job.MaxDepth > 0 && s.Bound() > s.job.MaxDepth {
		return ErrTooDeep
	}
	if s.bound > s.engine.maxDepth {
		return fmt.Errorf("the board needs more than %d moves, which is more than a search can hold", s.engine.maxDepth)
	}
	return nil
}

// H0 returns the heuristic's value at the start.
func (s *Search) H0() int { return s.h0 }

// Bound returns the length that every solution is proven to need.
func (s *Search) Bound() int { return max(s.bound, s.job.Proven) }

// Solutions returns the solutions found, which have the length of [Search.Bound].
func (s *Search) Solutions() []puzzle.Path { return s.solutions }

// Peak returns the most nodes that waited at once, counting one thread's stack.
func (s *Search) Peak() uint64 { return s.peak }

// Total returns the work done so far.
func (s *Search) Total() Count {
	total := s.earlier
	total.add(s.underBound())
	return total
}

func (s *Search) underBound() Count {
	count := s.current
	if s.sweep != nil {
		count.add(s.sweep.Total())
	}
	return count
}

// Iterations returns the work under each bound that was searched, the unfinished one included.
func (s *Search) Iterations() []Iteration {
	all := slices.Concat(s.finished, []Iteration{{s.aim(), s.underBound()}})
	return slices.DeleteFunc(all, func(i Iteration) bool { return i.Generated == 0 })
}

// Expected returns the nodes generated so far, and half of those that this
// iteration has yet to take: it may be the last, which ends early.
func (s *Search) Expected() uint64 { return s.Total().Generated + s.Remaining()/2 }

// Weights returns, after the opening, a number for each root that is roughly
// proportional to the work below it.
func (s *Search) Weights() []uint32 {
	weights := make([]uint32, len(s.roots))
	for i, r := range s.roots {
		weights[i] = r.weight + 1
	}
	return weights
}
