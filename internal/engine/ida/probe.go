package ida

import (
	"taquin/puzzle"
)

// probe is what a thin search has learnt of a whole one. It goes level by level, and where a level is
// too wide it keeps a sample whose nodes stand for the rest (stochastic enumeration; Rubinstein, 2013).
// That estimates the size under any bound, without bias, in a time that depends only on the width.
//
// Every product is rounded before it is added, so that all processors get the same figures.
type probe struct {
	// nodes estimates those that the search would generate.
	nodes float64
	// trail has the nodes that were kept, parents first.
	trail []visit
	// spent is the probe's own work.
	spent Count
}

type visit struct {
	// weight is the number of nodes that it stands for.
	weight float64
	parent int32
	depth  uint16
	move   puzzle.Move
}

// probe estimates one side's search from a board under a bound. The width must be below [rootMask].
func (e *Engine) probe(tiles []uint8, s side, bound, width int) (p probe, err error) {
	w := e.takeWorker()
	defer e.workers.Put(w)
	w.reset()
	level := []ref{w.clone(nil)}
	h, err := e.makeStart(tiles, s, level[0].node())
	if err != nil || h > bound {
		return p, err
	}
	p.trail = append(make([]visit, 0, 40*width), visit{weight: 1})
	var children []ref
	var promises []float64
	for first := 0; len(level) > 0; {
		visits, generated := p.trail[first:], 0.0
		for i, r := range level {
			r.node().setRoot(i)
			generated += float64(visits[i].weight * float64(moveCount(r.node().moves)))
		}
		// The deepest levels are many, and add little.
		p.nodes += generated
		if generated < p.nodes/256 {
			break
		}
		children = children[:0]
		for rest, parents := level, level; len(rest) > 0; {
			rest, parents, _ = e.takeBatch(rest, bound)
			children = append(children, w.expand(parents, bound, &w.pool)...)
			p.spent.add(Count{Generated: uint64(w.count), Expanded: uint64(len(parents))})
		}
		w.give(level)

		promises = promises[:0]
		for _, r := range children {
			promises = append(promises, visits[r.node().root&rootMask].weight*e.promise(r.node(), bound))
		}
		// A child is kept with a chance in proportion to the nodes that are expected below those it stands for.
		sure, credit, next := threshold(promises, width), 0.5, len(p.trail)
		level = level[:0]
		for i, r := range children {
			chance, n := min(1, promises[i]/sure), r.node()
			parent := int(n.root & rootMask)
			credit += chance
			if credit < 1 {
				w.give(children[i : i+1])
				continue
			}
			move := puzzle.Move(e.packedPath(n)[(n.depth-1)/4] >> ((n.depth - 1) % 4 * 2) & 3)
			p.trail = append(p.trail, visit{visits[parent].weight / chance, int32(first + parent), n.depth, move})
			level, credit = append(level, r), credit-1
		}
		first = next
	}
	return p, nil
}

// scarcity is indexed by the moves that a view leaves a node to spare.
var scarcity = falling(2)

// promise is roughly in proportion to the nodes below a node: 4 for each level that it has to spare. The tightest views count most.
func (e *Engine) promise(n *node, bound int) float64 {
	limit, sum := bound/2, float32(0)
	for levels, far := e.levels(n), e.far[n.side()]; far != 0; levels, far = levels>>8, far>>8 {
		if far&1 != 0 {
			sum += scarcity[uint8(2*(limit-int(uint8(levels))))]
		}
	}
	return 1 / float64(sum)
}

// threshold returns a promise such that, if those above it are all kept and the others in proportion, nearly width are.
func threshold(promises []float64, width int) float64 {
	if len(promises) <= width {
		return 0
	}
	sure := 1e300
	for range 3 {
		room, rest := width, 0.0
		for _, promise := range promises {
			if promise >= sure {
				room--
			} else {
				rest += promise
			}
		}
		sure = min(sure, rest/float64(max(1, room)))
	}
	return sure
}
