package ida

import (
	"math/bits"

	"taquin/internal/engine"
	"taquin/internal/machine"
)

// arena holds the nodes of the first phase, and a bucket queue over them. A child
// beyond the bound is not kept: its parent waits, and is expanded again under the
// next bound (partial expansion; Yoshizumi et al., 2000).
type arena struct {
	block *machine.Block
	pool
	// capacity is the most nodes that it may hold, and open the number that have moves left.
	capacity, open int

	// lists has the nodes to expand, by their sums of h. Only those from best up to worst have any.
	lists       [][]ref
	best, worst int
	// waiting are the expanded nodes that have children beyond the bound.
	waiting []ref
	// parents is room for a batch's.
	parents [batchSize]ref
}

func (e *Engine) takeArena(capacity int) (*arena, error) {
	a, _ := e.arenas.Get().(*arena)
	if a == nil || a.capacity != capacity {
		block, err := machine.Allocate((capacity + 1) * int(e.nodeSize))
		if err != nil {
			return nil, err
		}
		a = &arena{block: block, pool: newPool(e.nodeSize, block.Bytes), capacity: capacity, waiting: make([]ref, capacity+1)}
		a.lists, a.free = make([][]ref, e.maxDepth+4), make([]ref, capacity+1)
	}
	for list := a.best; list <= a.worst; list++ {
		a.lists[list] = a.lists[list][:0]
	}
	a.reset()
	a.open, a.best, a.worst, a.waiting = 0, len(a.lists), 0, a.waiting[:0]
	return a, nil
}

// file puts nodes in their lists.
func (a *arena) file(e *Engine, nodes []ref) {
	// Finer lists save no nodes, and most of them are empty.
	lists, best, worst, coarseness := a.lists, a.best, a.worst, bits.Len(uint(e.summed))%8
	for _, r := range nodes {
		list := e.sumH(r.node()) >> coarseness
		lists[list] = append(lists[list], r)
		best, worst = min(best, list), max(worst, list)
	}
	a.best, a.worst = best, worst
}

// next removes nodes with the least sums and at most so many children in all, and appends them to
// parents. It reports whether one is as deep as the bound.
func (a *arena) next(parents []ref, children, bound int) (_ []ref, solved bool) {
	for ; a.best <= a.worst; a.best++ {
		list := a.lists[a.best]
		for len(list) > 0 {
			r := list[len(list)-1]
			n := r.node()
			children -= moveCount(n.moves)
			if children < 0 {
				a.lists[a.best] = list
				return parents, false
			}
			parents, list = append(parents, r), list[:len(list)-1]
			if int(n.depth) == bound {
				return parents, true
			}
		}
		a.lists[a.best] = list
	}
	return parents, false
}

// retire lets those of some expanded nodes wait that have moves left, and frees the others, without a branch.
func (a *arena) retire(expanded []ref) {
	waiting, waits := a.waiting[:cap(a.waiting)], len(a.waiting)
	free, freed := a.free[:cap(a.free)], len(a.free)
	for _, r := range expanded {
		hasMoves := (int(r.node().moves) + 15) >> 4
		waiting[waits], free[freed] = r, r
		waits, freed = waits+hasMoves, freed+1-hasMoves
	}
	a.open -= freed - len(a.free)
	a.waiting, a.free = waiting[:waits], free[:freed]
}

// reopen files the waiting nodes, when the bound has risen.
func (a *arena) reopen(e *Engine) {
	a.file(e, a.waiting)
	a.waiting = a.waiting[:0]
}

// roots lists the nodes that have children to make.
func (a *arena) roots(e *Engine) []root {
	roots := make([]root, 0, a.open)
	for list := a.best; list <= a.worst; list++ {
		for _, r := range a.lists[list] {
			roots = append(roots, root{node: r, sumH: uint16(e.sumH(r.node()))})
		}
	}
	for _, r := range a.waiting {
		roots = append(roots, root{node: r, sumH: uint16(e.sumH(r.node())), waits: true})
	}
	return roots
}

// nodesPerWidening is the work after which a batch gets another block. Halving or doubling
// it changes the time for random 15-puzzles by a few percent.
const nodesPerWidening = 2400

// runFringe searches best first until it finds a solution, or fills the arena and makes the roots.
func (s *Search) runFringe() error {
	e, a, b := s.engine, s.arena, s.engine.takeWorker()
	defer e.workers.Put(b)
	for polled := uint64(0); s.rooted != s.job.Length; {
		// A wide batch hides more latency, but strays from the best path. That costs
		// only in the last iteration, which tends to be short, so each one begins narrow.
		width := min(batchSize, (1+int(s.current.Generated/nodesPerWidening))*blockSize, a.capacity-a.open)
		if width < 4 {
			break
		}
		parents, solved := a.next(a.parents[:0], width, s.rooted)
		if solved {
			s.solutions = append(s.solutions, e.solution(parents[len(parents)-1].node()))
			return nil
		}
		if len(parents) == 0 {
			s.rooted += 2
			if s.rooted > s.bound {
				if err := s.raiseBound(); err != nil {
					return err
				}
			}
			a.reopen(e)
			continue
		}
		made := b.expand(parents, s.rooted, &a.pool)
		b.tickOff(len(made))
		a.file(e, made)
		a.open += len(made)
		a.retire(parents)
		s.current.add(Count{Generated: uint64(b.count), Expanded: uint64(len(parents))})
		s.peak = max(s.peak, uint64(a.open))

		generated := s.earlier.Generated + s.current.Generated
		if generated-polled >= s.job.PollEvery {
			if err := s.job.Poll(generated); err != nil {
				return err
			}
			if s.job.Quota > 0 && generated >= s.job.Quota {
				return engine.ErrQuota
			}
			polled = generated
		}
	}
	s.roots, s.weighed = a.roots(e), s.rooted
	return nil
}
