package ida

import "time"

// worker is one thread's buffers.
type worker struct {
	*batch
	// stack holds nodes within the bound. Its top lies in one of the two trays, whose
	// nodes' children go to the other, so that few nodes are ever copied.
	stack    nodes
	trays    [2]nodes
	tallest  int
	unpolled uint64
}

func (e *Engine) takeWorker() *worker {
	if w, pooled := e.workers.Get().(*worker); pooled {
		w.tallest, w.unpolled = 0, 0
		return w
	}
	const tray = maxBatch + maxChildren
	return &worker{batch: &alignedSlice[batch](1)[0], trays: [2]nodes{e.newNodes(tray), e.newNodes(tray)}, stack: e.newNodes(maxChunkRoots)}
}

func (e *Engine) newNodes(count int) nodes {
	return nodes{alignedSlice[byte](count * int(e.nodeSize)), e.nodeSize}
}

// push puts nodes on a stack of the given height, and returns the new height.
func (w *worker) push(e *Engine, height int, added []byte) int {
	end := height + len(added)/int(e.nodeSize)
	if end*int(e.nodeSize) > len(w.stack.memory) {
		grown := e.newNodes(2 * end)
		copy(grown.memory, w.stack.span(0, height))
		w.stack = grown
	}
	copy(w.stack.span(height, end), added)
	return end
}

// load puts a chunk on the stack, and returns the stack's height.
func (w *worker) load(s *Search, c *Chunk, bound int) (height int) {
	e := s.engine
	if len(c.stack) > 0 {
		return w.push(e, 0, c.stack)
	}
	for i := c.end - 1; i >= c.First; i-- {
		r := &s.roots[i]
		if !s.settled {
			r.weight = 0
		}
		if !r.waits || bound > s.rooted {
			copy(w.stack.span(height, height+1), e.bytes(s.arena.at(int(r.node))))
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
	// A tray's nodes lie from first up to end. Children begin at maxBatch, which leaves room to fill it up.
	tray, other := w.trays[0], w.trays[1]
	for height, end := w.load(s, c, bound), maxBatch; ; tray, other = other, tray {
		w.tallest = max(w.tallest, height+end-maxBatch)
		first := max(end-maxBatch, maxBatch-height)
		if first > maxBatch {
			height = w.push(e, height, tray.span(maxBatch, first))
		} else {
			copy(tray.span(first, maxBatch), w.stack.span(height-(maxBatch-first), height))
			height -= maxBatch - first
		}
		if first == end {
			return true, nil
		}
		w.count = 0
		for i := first; i < end; i++ {
			n := tray.at(i)
			if int(n.depth) == bound {
				if c.Own.Found = append(c.Own.Found, e.path(n)); len(c.Own.Found) >= s.job.Solutions {
					return true, nil
				}
				continue
			}
			if learning {
				root := &roots[n.root]
				root.weight++
				root.sumH = min(root.sumH, uint16(e.sumH(n)))
			}
			w.add(e, n)
			c.Own.Expanded++
		}
		end = maxBatch + w.expand(e, other.span(maxBatch, maxBatch+w.count), limit)
		c.Own.Generated += uint64(w.count)

		if w.unpolled += uint64(w.count); w.unpolled >= s.job.PollEvery && height+end > maxBatch {
			err := r.poll(r.generated.Add(w.unpolled))
			if w.unpolled = 0; err != nil || !r.needs(c.First) || time.Now().After(r.deadline) {
				c.stack = append(append(c.stack[:0], w.stack.span(0, height)...), other.span(maxBatch, end)...)
				return false, err
			}
		}
	}
}
