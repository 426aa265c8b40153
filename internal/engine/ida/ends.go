package ida

import (
	"math/bits"
	"unsafe"

	"taquin/puzzle"
)

// A search can begin at either end, or share the proof between the two.
//
// Let F be the heuristic of the goal, and G that of the start. A node g moves from the start has the
// priority 2g + F - G, which never falls along a path, and one g moves from the goal has 2g + G - F (Sadhukhan's
// BAE*, 2012). On a solution of B moves a board's two priorities add up to 2B, and both have the parity
// of B. So its middle board has at most B from one end, or at most B - 2 from the other. Each end therefore
// keeps only such nodes down to the middle, and from there on all those with f within B. The two
// never need to meet, so nothing is stored. The priority is f plus g - G, and G is seldom exact after 20 moves.
//
// The kernels know nothing of this. They take the views of a node's own end like any others, whose levels
// count the moves that have raised them. What the priority adds to f is a penalty in the levels of the far end.

// side is the end from which a node was reached.
type side int

const (
	forward  side = iota // from the start
	backward             // from the goal
)

func (s side) other() side { return 1 - s }

// These are the top bits of [node.root].
const (
	sideShift = 15
	// pastMiddle marks a node that only its f can cut.
	pastMiddle = 1 << 14
	rootMask   = pastMiddle - 1
)

func (n *node) side() side { return side(n.root >> sideShift) }

func (n *node) setRoot(number int) { n.root = n.root&^rootMask | uint16(number) }

// ends says where a search begins, and what its views are for.
type ends struct {
	// sides has one side, or both. The second then has the lower priorities, B - 2.
	sides []side
	// far has, for each side, all ones in the bytes of the levels of the views of the end that it heads for.
	far [2]uint64
	// handicap is 1 level for the second side.
	handicap [2]int
}

func (e *ends) isPaired() bool { return len(e.sides) == 2 }

// newEnds takes the number of views that each side heads for. Those of forward come first.
func newEnds(first side, views [2]int) ends {
	e := ends{sides: []side{first}}
	e.far[forward] = 1<<(8*views[forward]) - 1
	e.far[backward] = (1<<(8*views[backward]) - 1) << (8 * views[forward])
	second := first.other()
	if views[second] > 0 {
		e.sides, e.handicap[second] = append(e.sides, second), 1
	}
	return e
}

// pairedViews is the number that a paired search has of each end.
const pairedViews = 2

// pairLevels are the four levels of a paired node.
type pairLevels uint32

func (n *node) pairLevels(first uintptr) *pairLevels {
	return (*pairLevels)(unsafe.Pointer(n.feature(first)))
}

// top returns the greater level of the two views that a side heads for.
func (l pairLevels) top(s side) int {
	l >>= 16 * s & 16
	return int(max(l&0xff, l>>8&0xff))
}

// inBoth returns a number in both levels of the views that a side heads for.
func inBoth(s side, number int) pairLevels { return pairLevels(number*0x0101) << (16 * s & 16) }

// expand makes the children of some parents that lie within a bound. They are valid until the next call.
func (w *worker) expand(parents []ref, bound int, from *pool) []ref {
	made := w.kernel.expand(parents, uint8(bound/2), from)
	if !w.engine.isPaired() {
		return made
	}
	// A solution that is 2 shorter than the bound must be found too, so the middle is that one's.
	b, first, limit, middle := w.batch, w.engine.firstLevel, bound/2, bound/2-1
	var kept, cut uint8
	for i, r := range made {
		n, number := r.node(), b.kept[uint8(i)]
		s, levels := n.side(), n.pairLevels(first)
		far, own := levels.top(s), levels.top(s.other())
		if n.root&pastMiddle != 0 {
			*levels &= inBoth(s, 0xff)
		} else {
			penalty := 1 + b.parents[number].node().pairLevels(first).top(s.other()) - own
			*levels, far = *levels+inBoth(s, penalty), far+penalty
			if int(n.depth) >= middle {
				w.engine.passMiddle(n, b.moves[number])
			}
		}
		isCut := uint8(uint(limit-far) >> 63)
		b.made[kept], b.kept[kept], w.cut[cut] = r, number, r
		kept, cut = kept+1-isCut, cut+isCut
	}
	from.give(w.cut[:cut])
	return made[:kept]
}

// passMiddle frees a node of its penalties and of its own end's views. The automaton keeps a shortest way
// to this board, but the one that it keeps to the far end may have another middle, so it begins afresh.
func (e *Engine) passMiddle(n *node, move uint8) {
	s, levels := n.side(), n.pairLevels(e.firstLevel)
	penalties := e.handicap[s] + int(n.depth) - levels.top(s.other())
	*levels = *levels&inBoth(s, 0xff) - inBoth(s, penalties)
	n.root |= pastMiddle
	n.state, n.moves = 0, move>>legalShift&^(1<<puzzle.Move(move%4).Opposite())
}

// isAtFarEnd reports whether a node within a bound is a solution of that length, or of 2 less.
func (e *Engine) isAtFarEnd(n *node, bound int) bool {
	// A view has every tile, so only there is its f the depth.
	level := uint8(e.levels(n) >> bits.TrailingZeros64(e.far[n.side()]))
	return int(n.depth) == bound || int(n.depth) == bound-2 && int(level) < bound/2
}

// solution returns the moves from the start to the goal, given a node that has reached the far end.
func (e *Engine) solution(n *node) puzzle.Path {
	if n.side() == backward {
		return e.path(n).Reversed()
	}
	return e.path(n)
}
