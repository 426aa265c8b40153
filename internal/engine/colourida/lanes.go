package colourida

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"taquin/internal/engine"
)

// A long iteration deals its stack out into lanes, and goes in rounds. In a round each lane
// has a turn of so many nodes, and learns nothing from the others until the round is over.
// Threads only take the turns, so neither the moves nor the counts depend on them.

const (
	turnNodes = 1 << 14
	// A round is at most this part of the work so far, so that limits are seen in time.
	roundPart = 4
	maxLanes  = 128
	// leastToSplit leaves each half of a stack enough for full batches.
	leastToSplit = 4 * batchSize
)

// lane is a stack. Each node has stride states: for each slot its word and its value, and then the sum of each view.
type lane struct {
	nodes  []node
	states []int

	// The rest is of the last turn. unsampled counts the expansions since the last sample.
	findings
	generated, expanded uint64
	peak                int
	samples             []uint32
	pushed              []seenBoard
	unsampled           int
}

type findings struct {
	// Only paths that cost up to bound are wanted.
	bound, leastCut int
	best            *node
}

var lanes = sync.Pool{New: func() any { return new(lane) }}

func newLane() *lane {
	l := lanes.Get().(*lane)
	l.nodes, l.states, l.unsampled = l.nodes[:0], l.states[:0], 0
	return l
}

// dropLanes gives back those that a test picks.
func (s *search) dropLanes(needless func(*lane) bool) {
	s.lanes = slices.DeleteFunc(s.lanes, func(l *lane) bool {
		drop := needless(l)
		if drop {
			lanes.Put(l)
		}
		return drop
	})
}

func everyLane(*lane) bool { return true }

// drain searches until the lanes are empty, or a solution is good enough.
func (s *search) drain() error {
	for {
		err := s.round()
		s.dropLanes(func(l *lane) bool { return len(l.nodes) == 0 })
		if s.suffices(s.sum.best) || len(s.lanes) == 0 {
			return nil
		}
		if err := cmp.Or(err, s.poll()); err != nil {
			return err
		}
		s.deal()
	}
}

func (s *search) round() (err error) {
	nodes := uint64(turnNodes)
	if len(s.lanes) == 1 {
		nodes = engine.PollEvery
	}
	if s.Limits.MaxNodes > 0 && !s.recovering() {
		left := s.Limits.MaxNodes - min(s.Limits.MaxNodes, s.Spent+s.Fresh(s.result.Generated))
		nodes = min(nodes, left/uint64(len(s.lanes))+1)
	}
	if s.remembers {
		s.seen.grow(s.Limits.MaxMemory)
	}
	s.next.Store(0)
	s.Cores.Go(len(s.lanes)-1, func() { s.takeTurns(nodes) })

	r := s.result
	for _, l := range s.lanes {
		r.Generated, r.Expanded = r.Generated+l.generated, r.Expanded+l.expanded
		s.sum.leastCut = min(s.sum.leastCut, l.leastCut)
		r.PeakFrontier = max(r.PeakFrontier, uint64(l.peak))
		if l.best != nil && (s.sum.best == nil || l.best.g < s.sum.best.g) {
			s.sum.best, s.sum.bound = l.best, l.best.g-1
		}
		if s.suffices(s.sum.best) {
			return nil // the later lanes may or may not have had their turn
		}
		s.seen.learn(l.pushed)
		err = cmp.Or(err, s.checkCircling(l))
	}
	return err
}

func (s *search) takeTurns(nodes uint64) {
	w, views := workers.Get().(*worker), len(s.colours.Views)
	w.search, w.probes = s, slices.Grow(w.probes[:0], views)[:views]
	for i := int(s.next.Add(1) - 1); i < len(s.lanes); i = int(s.next.Add(1) - 1) {
		l := s.lanes[i]
		w.lane = lane{
			nodes: l.nodes, states: l.states, findings: findings{bound: s.sum.bound, leastCut: engine.Unbounded},
			samples: l.samples[:0], pushed: l.pushed[:0], unsampled: l.unsampled,
		}
		if s.remembers && len(s.lanes) > 1 {
			clear(w.recent[:])
		}
		if s.Context.Err() == nil {
			for len(w.nodes) > 0 && w.generated < nodes && !s.suffices(w.best) {
				w.expandBatch()
			}
		}
		*l = w.lane
		if s.suffices(w.best) {
			s.next.Store(maxLanes)
		}
	}
	w.search, w.lane = nil, lane{}
	workers.Put(w)
}

func (s *search) checkCircling(l *lane) (err error) {
	for _, sample := range l.samples {
		err = s.repeats.Add(sample)
	}
	// Each move of a path leaves about a batch on the stack.
	if len(l.nodes) > batchSize*engine.LongestPath && !s.UnitCosts() {
		return engine.ErrCircling
	}
	return err
}

// deal splits the tallest lanes until there are as many as suit the work so far.
func (s *search) deal() {
	suitable := min((s.result.Generated-s.dealtFrom)/(roundPart*turnNodes), maxLanes)
	// A power of two keeps the usual numbers of threads equally busy.
	for wanted := 1 << bits.Len64(suitable) / 2; len(s.lanes) < wanted; {
		tallest := slices.MaxFunc(s.lanes, func(a, b *lane) int { return len(a.nodes) - len(b.nodes) })
		if len(tallest.nodes) < leastToSplit {
			return
		}
		s.lanes = append(s.lanes, tallest.split(s.stride))
	}
}

// split gives every other node to a new lane.
func (l *lane) split(stride int) *lane {
	other, kept := newLane(), 0
	for i, n := range l.nodes {
		state := l.states[i*stride:][:stride]
		if i%2 == 0 {
			l.nodes[kept] = n
			copy(l.states[kept*stride:], state)
			kept++
		} else {
			other.nodes, other.states = append(other.nodes, n), append(other.states, state...)
		}
	}
	l.nodes, l.states = l.nodes[:kept], l.states[:kept*stride]
	return other
}
