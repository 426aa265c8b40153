package ida

import (
	"time"

	"taquin/internal/machine"
)

// worker is one thread's buffers.
type worker struct {
	batch
	// stack holds nodes within the bound, and parents those being expanded.
	stack, parents nodes
	tallest        int
	unpolled       uint64
}

func (e *Engine) takeWorker() *worker {
	if w, pooled := e.workers.Get().(*worker); pooled {
		w.tallest, w.unpolled = 0, 0
		return w
	}
	return &worker{parents: e.newNodes(maxBatch), stack: e.newNodes(maxChunkRoots)}
}

func (e *Engine) newNodes(count int) nodes {
	return nodes{machine.Aligned(count * int(e.nodeSize)), e.nodeSize}
}

// reserve makes room for count nodes on the stack.
func (w *worker) reserve(e *Engine, count int) {
	if uintptr(count)*e.nodeSize > uintptr(len(w.stack.memory)) {
		grown := e.newNodes(2 * count)
		copy(grown.memory, w.stack.memory)
		w.stack = grown
	}
}

// load puts a chunk on the stack, and returns the stack's height.
func (w *worker) load(s *Search, c *Chunk, limit uint8) (height int) {
	e := s.engine
	if len(c.stack) > 0 {
		height = len(c.stack) / int(e.nodeSize)
		w.reserve(e, height)
		copy(w.stack.memory, c.stack)
		return height
	}
	for i := c.end - 1; i >= c.First; i-- {
		if !s.settled {
			s.roots[i].weight = 0
		}
		if n := s.arena.at(int(s.roots[i].node)); n.worst <= limit {
			copy(w.stack.span(height, height+1), e.bytes(n))
			w.stack.at(height).root = uint16(i - c.First)
			height++
		}
	}
	return height
}

// run searches a chunk until it is finished, or must pause.
func (w *worker) run(r *sweeper, c *Chunk) (finished bool, err error) {
	s, e := r.search, r.search.engine
	bound := r.sweep.Bound
	limit := uint8(bound / 2)
	roots, learning := s.roots[c.First:], !s.settled
	for height := w.load(s, c, limit); height > 0; {
		w.tallest = max(w.tallest, height)
		taken := min(height, maxBatch)
		height -= taken
		copy(w.parents.memory, w.stack.span(height, height+taken))
		w.count = 0
		for i := range taken {
			n := w.parents.at(i)
			if int(n.depth) == bound {
				if c.Own.Found = append(c.Own.Found, e.path(n)); len(c.Own.Found) >= s.job.Solutions {
					return true, nil
				}
				continue
			}
			if learning {
				root := &roots[n.root]
				root.weight++
				root.promise = min(root.promise, uint16(e.promise(n)))
			}
			w.add(e, w.parents, i)
			c.Own.Expanded++
		}
		w.reserve(e, height+w.count)
		height += w.expand(e, w.parents, w.stack.span(height, height+w.count), limit)
		c.Own.Generated += uint64(w.count)

		if w.unpolled += uint64(w.count); w.unpolled >= s.job.PollEvery && height > 0 {
			err := r.poll(r.generated.Add(w.unpolled))
			if w.unpolled = 0; err != nil || !r.needs(c.First) || time.Now().After(r.deadline) {
				c.stack = append(c.stack[:0], w.stack.span(0, height)...)
				return false, err
			}
		}
	}
	return true, nil
}
