package ida

import (
	"math/bits"
	"slices"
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
// The kernels know nothing of this. They take the views of a node's own end like any others,
// whose levels count the moves that have raised them.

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
	// handicap is added to the second side's levels until the middle.
	handicap [2]uint64
}

func (e *ends) isPaired() bool { return len(e.sides) == 2 }

// handicapOf returns what a side's handicap adds to f.
func (e *ends) handicapOf(s side) int { return 2 * int(min(e.handicap[s], 1)) }

// newEnds takes the number of views that each side heads for. Those of forward come first.
func newEnds(first side, views [2]int) ends {
	e := ends{sides: []side{first}}
	e.far[forward] = 1<<(8*views[forward]) - 1
	e.far[backward] = (1<<(8*views[backward]) - 1) << (8 * views[forward])
	if second := first.other(); views[second] > 0 {
		e.sides, e.handicap[second] = append(e.sides, second), ones&e.far[second]
	}
	return e
}

// pairedViews is the number that a paired search has of each end.
const pairedViews = 2

// tops returns the greatest level of the views of the end that a paired node heads for, and that of its own end's.
func (e *Engine) tops(n *node) (far, own int) {
	levels := bits.RotateLeft32(*(*uint32)(unsafe.Pointer(n.feature(e.firstLevel))), 16*int(n.side()))
	return int(max(levels&0xff, levels>>8&0xff)), int(max(levels>>16&0xff, levels>>24))
}

// shortfall returns the levels by which the views of a node's own end fall short of its depth.
func (e *Engine) shortfall(n *node) int {
	if !e.isPaired() || n.root&pastMiddle != 0 {
		return 0
	}
	_, own := e.tops(n)
	return int(n.depth) - own
}

// expand makes the children of some parents that lie within a bound. They are valid until the next call.
func (w *worker) expand(parents []ref, bound int, from *pool) []ref {
	made := w.kernel.expand(parents, uint8(bound/2), from)
	if !w.engine.isPaired() {
		return made
	}
	e, limit, kept, cut := w.engine, bound/2, 0, 0
	for i, r := range made {
		n := r.node()
		far, own := e.tops(n)
		spare := limit - far - int(n.depth) + own
		if n.root&pastMiddle != 0 {
			spare = 0
			e.setLevels(n, e.levels(n)&^e.far[n.side().other()])
		} else if int(n.depth) >= limit && spare >= 0 {
			e.passMiddle(n, w.moves[w.kept[i]])
		}
		isCut := int(uint(spare) >> 63)
		made[kept], w.kept[kept], w.cut[cut] = r, w.kept[i], r
		kept, cut = kept+1-isCut, cut+isCut
	}
	from.give(w.cut[:cut])
	return made[:kept]
}

// passMiddle frees a node of the handicap and of its own end's views. The automaton keeps a shortest way
// to this board, but the one that it keeps to the far end may have another middle, so it begins afresh.
func (e *Engine) passMiddle(n *node, move uint8) {
	e.setLevels(n, e.levels(n)&^e.far[n.side().other()]-e.handicap[n.side()])
	n.root |= pastMiddle
	n.state, n.moves = 0, move>>legalShift&^(1<<puzzle.Move(move%4).Opposite())
}

// solution returns the moves from the start to the goal, given a node that has reached the far end.
func (e *Engine) solution(n *node) puzzle.Path {
	path := e.path(n)
	if n.side() == backward {
		slices.Reverse(path)
		for i, m := range path {
			path[i] = m.Opposite()
		}
	}
	return path
}
