package ida

import (
	"time"

	"taquin/internal/machine"
)

// worker is one thread's buffers.
type worker struct {
	engine *Engine
	kernel kernel
	*batch
	pool
	// stack holds nodes within the bound.
	stack    []ref
	cut      [maxChildren]ref
	tallest  int
	unpolled uint64
}

func (e *Engine) takeWorker() *worker {
	if w, pooled := e.workers.Get().(*worker); pooled {
		w.tallest, w.unpolled = 0, 0
		return w
	}
	k := e.plan.newKernel()
	return &worker{engine: e, kernel: k, batch: k.last(), pool: newPool(e.nodeSize, machine.Aligned(2*maxChunkRoots*int(e.nodeSize)))}
}

// load puts a chunk on the stack.
func (w *worker) load(s *Search, c *Chunk, bound int) {
	w.reset()
	w.stack = w.stack[:0]
	for rest := c.stack; len(rest) > 0; rest = rest[w.size:] {
		w.stack = append(w.stack, w.clone(rest))
	}
	for i := c.end - 1; i >= c.First && len(c.stack) == 0; i-- {
		r := &s.roots[i]
		if !s.settled {
			r.weight = 0
		}
		if !r.waits || bound > s.rooted {
			n := w.clone(s.engine.bytes(r.node.node()))
			n.node().setRoot(i - c.First)
			w.stack = append(w.stack, n)
		}
	}
}

// run searches a chunk until it is finished, or must pause.
func (w *worker) run(r *sweeper, c *Chunk) (finished bool, err error) {
	s, e := r.search, r.search.engine
	bound, roots := r.sweep.Bound, s.roots[c.First:]
	for w.load(s, c, bound); len(w.stack) > 0; {
		w.tallest = max(w.tallest, len(w.stack))
		rest, parents, deep := e.takeBatch(w.stack, bound)
		for i := 0; deep && i < len(parents); i++ {
			n := parents[i].node()
			if e.isAtFarEnd(n, bound) {
				c.Own.Found = append(c.Own.Found, e.solution(n))
				if len(c.Own.Found) >= s.job.Solutions {
					return true, nil
				}
			}
		}
		if !s.settled {
			learn(e, roots, parents)
		}
		made := w.expand(parents, bound, &w.pool)
		w.give(parents)
		w.stack = append(rest, made...)
		c.Own.Count.add(Count{Generated: uint64(w.count), Expanded: uint64(len(parents))})

		w.unpolled += uint64(w.count)
		if w.unpolled >= s.job.PollEvery && len(w.stack) > 0 {
			err := r.poll(r.generated.Add(w.unpolled))
			w.unpolled = 0
			if err != nil || !r.needs(c.First) || time.Now().After(r.deadline) {
				c.stack = c.stack[:0]
				for _, n := range w.stack {
					c.stack = append(c.stack, e.bytes(n.node())...)
				}
				return false, err
			}
		}
	}
	return true, nil
}

// learn tells the roots of some nodes below them.
func learn(e *Engine, roots []root, nodes []ref) {
	for _, r := range nodes {
		n := r.node()
		root := &roots[n.root&rootMask]
		root.weight++
		root.sumH = min(root.sumH, uint16(e.sumH(n)))
	}
}
