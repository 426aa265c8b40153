package ida

import (
	"taquin/internal/engine"
	"taquin/internal/machine"
)

// arena holds the nodes of the first phase, and a bucket queue over them. A child
// beyond the bound is not kept: its parent waits, and is expanded again under the
// next bound (partial expansion; Yoshizumi et al., 2000).
type arena struct {
	block *machine.Block
	nodes
	used int

	// heads has a list of open nodes for each sum of h. Node 0 keeps the start as it was, and stands for "none".
	heads []uint32
	links []uint32
	best  int // no list before this one has a node
	// waiting are the expanded nodes that have children beyond the bound.
	waiting []uint32
}

func (e *Engine) takeArena(capacity int) (*arena, error) {
	a, _ := e.arenas.Get().(*arena)
	if a == nil || len(a.links) != capacity {
		block, err := machine.Allocate(capacity * int(e.nodeSize))
		if err != nil {
			return nil, err
		}
		a = &arena{block: block, nodes: nodes{block.Bytes, e.nodeSize}, links: make([]uint32, capacity), waiting: make([]uint32, capacity)}
		a.heads = make([]uint32, e.views*(e.maxDepth()+4))
	}
	clear(a.heads)
	a.used, a.best, a.waiting = 1, len(a.heads), a.waiting[:0]
	return a, nil
}

// file puts nodes in their lists.
func (a *arena) file(e *Engine, numbers []uint32) {
	// The lists are found first, since a read must wait for the address of every earlier write.
	links, heads, best := a.links, a.heads, a.best
	for _, i := range numbers {
		links[i] = uint32(e.sumH(a.at(int(i))))
	}
	for _, i := range numbers {
		list := links[i]
		links[i], heads[list] = heads[list], i
		best = min(best, int(list))
	}
	a.best = best
}

// take removes the nodes with the least sums, as many as fit in into, and returns them.
func (a *arena) take(into []uint32) []uint32 {
	heads, links, best, count := a.heads, a.links, a.best, 0
	for ; best < len(heads); best++ {
		for i := heads[best]; i != 0; i = links[i] {
			if count == len(into) {
				heads[best], a.best = i, best
				return into
			}
			into[count] = i
			count++
		}
		heads[best] = 0
	}
	a.best = best
	return into[:count]
}

// retire lets those of some expanded nodes wait that have moves left, without a branch.
func (a *arena) retire(expanded []uint32) {
	waiting, count := a.waiting[:cap(a.waiting)], len(a.waiting)
	for _, i := range expanded {
		waiting[count] = i
		count += (int(a.at(int(i)).moves) + 15) >> 4
	}
	a.waiting = waiting[:count]
}

// reopen files the waiting nodes, when the bound has risen.
func (a *arena) reopen(e *Engine) {
	a.file(e, a.waiting)
	a.waiting = a.waiting[:0]
}

// roots lists the nodes that have children to make.
func (a *arena) roots(e *Engine) []root {
	roots := make([]root, 0, a.used)
	for sumH, i := range a.heads {
		for ; i != 0; i = a.links[i] {
			roots = append(roots, root{node: i, sumH: uint16(sumH)})
		}
	}
	for _, i := range a.waiting {
		roots = append(roots, root{node: i, sumH: uint16(e.sumH(a.at(int(i)))), waits: true})
	}
	return roots
}

// Halving or doubling either of these changes the time for random 15-puzzles by a few percent.
const (
	leastBatch       = 6
	nodesPerWidening = 160
)

// runFringe searches best first until it finds a solution or fills the arena.
func (s *Search) runFringe(b *batch) error {
	e, a := s.engine, s.arena
	var room [maxBatch]uint32
	var made [maxChildren]uint32
	for polled := uint64(0); s.bound != s.job.Length; {
		// A wide batch hides more latency, but strays from the best path. That costs
		// only in the last iteration, which tends to be short, so each one begins narrow.
		width := min(maxBatch, leastBatch+int(s.current.Generated)/nodesPerWidening, (len(a.links)-a.used)/4)
		if width == 0 {
			return nil
		}
		taken := a.take(room[:width])
		if len(taken) == 0 {
			if err := s.raiseBound(); err != nil {
				return err
			}
			a.reopen(e)
			continue
		}
		b.count = 0
		for _, i := range taken {
			n := a.at(int(i))
			if int(n.depth) == s.bound {
				s.solutions = append(s.solutions, e.path(n))
				return nil
			}
			b.add(e, n)
		}
		first := a.used
		a.used += b.expand(e, a.span(first, len(a.links)), s.limit())
		b.tickOff(a.used - first)
		for i := range a.used - first {
			made[i] = uint32(first + i)
		}
		a.file(e, made[:a.used-first])
		before := len(a.waiting)
		a.retire(taken)
		s.current.add(Count{Generated: uint64(b.count), Expanded: uint64(len(taken))})
		s.closed += len(taken) - (len(a.waiting) - before)
		s.peak = max(s.peak, uint64(a.used-1-s.closed))

		if generated := s.earlier.Generated + s.current.Generated; generated-polled >= s.job.PollEvery {
			if err := s.job.Poll(generated); err != nil {
				return err
			}
			if s.job.Quota > 0 && generated >= s.job.Quota {
				return engine.ErrQuota
			}
			polled = generated
		}
	}
	return nil
}
