package ida

import (
	"math/bits"

	"taquin/internal/engine"
	"taquin/internal/machine"
)

// arena holds every node of the first phase, and a bucket queue over them.
type arena struct {
	block *machine.Block
	nodes
	used int

	// heads has a list for each promise, of the open nodes within the bound; the
	// last list has those beyond it. Node 0 is the start, and stands for "none".
	heads []uint32
	links []uint32
	best  int // no list before this one has a node
}

func (e *Engine) takeArena(capacity int) (*arena, error) {
	a, _ := e.arenas.Get().(*arena)
	if a == nil || len(a.links) != capacity {
		block, err := machine.Allocate(capacity * int(e.nodeSize))
		if err != nil {
			return nil, err
		}
		a = &arena{block: block, nodes: nodes{block.Bytes, e.nodeSize}, links: make([]uint32, capacity)}
		a.heads = make([]uint32, e.views*(e.maxDepth()+2)+1)
	}
	clear(a.heads)
	a.used, a.best = 1, a.beyond()
	return a, nil
}

func (a *arena) beyond() int { return len(a.heads) - 1 }

// file puts the nodes from first to end in their lists, without a branch.
func (a *arena) file(e *Engine, first, end int, limit uint8) {
	heads, links, best, beyond := a.heads, a.links[:end], a.best, a.beyond()
	for i := first; i < end; i++ {
		n := a.at(i)
		cut := (int(limit) - int(n.worst)) >> (bits.UintSize - 1)
		list := e.promise(n)&^cut | beyond&cut
		links[i], heads[list] = heads[list], uint32(i)
		best = min(best, list)
	}
	a.best = best
}

// take removes the most promising nodes within the bound, as many as fit in into, and returns them.
func (a *arena) take(into []uint32) []uint32 {
	heads, links, best, count := a.heads[:a.beyond()], a.links, a.best, 0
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

// raise files anew the nodes that lay beyond the old bound.
func (a *arena) raise(e *Engine, limit uint8) {
	i := int(a.heads[a.beyond()])
	a.heads[a.beyond()] = 0
	for i != 0 {
		next := int(a.links[i])
		a.file(e, i, i+1, limit)
		i = next
	}
}

// open lists the nodes that have not been expanded.
func (a *arena) open() []uint32 {
	open := make([]uint32, 0, a.used)
	for _, i := range a.heads {
		for ; i != 0; i = a.links[i] {
			open = append(open, i)
		}
	}
	return open
}

// Halving or doubling either of these changes the time for random 15-puzzles by a few percent.
const (
	leastBatch       = 8
	nodesPerWidening = 128
)

// runFringe searches best first until it finds a solution or fills the arena.
func (s *Search) runFringe(b *batch) error {
	e, a := s.engine, s.arena
	var room [maxBatch]uint32
	b.count = 0
	b.add(e, a.nodes, 0)
	s.current.Expanded++
	for polled := uint64(0); ; {
		first := a.used
		a.used += b.expand(e, a.nodes, a.span(first, len(a.links)), keepAll)
		a.file(e, first, a.used, s.limit())
		s.current.Generated += uint64(b.count)
		s.peak = max(s.peak, uint64(a.used)-s.Total().Expanded)
		b.count = 0
		if a.used+4*maxBatch > len(a.links) {
			return nil
		}
		if generated := uint64(a.used); generated-polled >= s.job.PollEvery {
			if err := s.job.Poll(generated); err != nil {
				return err
			}
			if s.job.Quota > 0 && generated >= s.job.Quota {
				return engine.ErrQuota
			}
			polled = generated
		}

		// A wide batch hides more latency, but strays from the best path. That costs
		// only in the last iteration, which tends to be short, so each one begins narrow.
		width := min(maxBatch, leastBatch+int(s.current.Generated)/nodesPerWidening)
		taken := a.take(room[:width])
		for ; len(taken) == 0; taken = a.take(room[:width]) {
			if err := s.raiseBound(); err != nil {
				return err
			}
			a.raise(e, s.limit())
			if s.bound == s.job.Length {
				return nil
			}
		}
		for _, i := range taken {
			if n := a.at(int(i)); int(n.depth) == s.bound {
				s.solutions = append(s.solutions, e.path(n))
				return nil
			}
			b.add(e, a.nodes, int(i))
			s.current.Expanded++
		}
	}
}
