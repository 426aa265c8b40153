package search

// This is IDA* with the Manhattan distance on up to 16 cells. It expands the same
// nodes in the same order as treeSearch, several times as fast.
//
// A recursive search loses most of its time to the branch that asks whether a
// child is cut off, which cannot be predicted. Here the board is one word, 4 bits
// a cell. An expansion writes three children to the top of a stack, and moves
// the top past each by 0 or 1. Where there are fewer than three moves, the move
// back fills in, and the automaton forbids it.

import (
	"slices"

	"taquin/internal/grid"
	"taquin/internal/prune"
	"taquin/puzzle"
)

const manhattanCells = 16

func (s *generalSearch) suitsManhattanKernel() bool {
	return s.options.Heuristic == Manhattan && s.options.Custom == nil && s.options.Observe == nil &&
		s.weight == unitWeight && s.grid.Cells() <= manhattanCells
}

type manhattanKernel struct {
	*generalSearch
	automaton   [][4]uint16
	start, home uint64
	// steps is indexed by place. Each holds the moves on from there, the last in the order first.
	steps [4 * manhattanCells][3]manhattanStep
	// No solution on 16 cells has more than 255 moves, and each leaves at most 2 nodes waiting.
	stack [1024]manhattanNode
	path  [256]puzzle.Move // path[g] led to the node at depth g
}

type manhattanNode struct {
	board uint64
	state uint16
	place uint8 // 4 times the blank's cell, plus the move that led there
	g     uint8
	slack int32 // the bound, less f
}

// manhattanStep is one move from one cell.
type manhattanStep struct {
	// unit times the moved tile is what the move adds to the board.
	unit  uint64
	place uint8
	// rise is what f gains, by tile: 0 or 2.
	rise [manhattanCells]uint8
	_    [7]byte
}

func (s *generalSearch) newManhattanKernel(automaton *prune.Automaton) *manhattanKernel {
	k := &manhattanKernel{generalSearch: s, automaton: automaton.Next}
	for cell := range s.grid.Cells() {
		k.start |= uint64(s.board.Tile(cell)) << (4 * cell)
		k.home |= uint64(s.goal.Tile(cell)) << (4 * cell)
		from := k.stepsFrom(cell)
		for arrival := puzzle.Up; arrival <= puzzle.Down; arrival++ {
			back := manhattanStep{place: uint8(arrival.Opposite())}
			steps := &k.steps[4*cell+int(arrival)]
			*steps = [3]manhattanStep{back, back, back}
			copy(steps[:], slices.DeleteFunc(slices.Clone(from), func(step manhattanStep) bool {
				return step.place&3 == back.place
			}))
		}
	}
	return k
}

// stepsFrom returns the moves from a cell, the last in the order first.
func (k *manhattanKernel) stepsFrom(blank int) []manhattanStep {
	steps := make([]manhattanStep, 0, 4)
	for _, m := range slices.Backward(k.options.Order) {
		target := k.grid.Next[blank][m]
		if target == grid.Off {
			continue
		}
		step := manhattanStep{unit: 1<<(4*blank) - 1<<(4*target), place: 4*target + uint8(m)}
		for home := range k.grid.Cells() {
			step.rise[k.goal.Tile(home)] = uint8(1 + k.grid.Distance(blank, home) - k.grid.Distance(int(target), home))
		}
		steps = append(steps, step)
	}
	return steps
}

// child writes a child of n. It returns 1 or 0 for whether the move is allowed,
// and for whether the child is also within the bound.
func (step *manhattanStep) child(to *manhattanNode, n manhattanNode, states *[4]uint16) (allowed, kept uint32) {
	tile := n.board >> (step.place & 60) & 15
	state, slack := states[step.place&3], n.slack-int32(step.rise[tile])
	to.board, to.state, to.place, to.g, to.slack = n.board+tile*step.unit, state, step.place, n.g+1, slack
	allowed = (uint32(state) - prune.Forbidden) >> 31
	return allowed, allowed &^ uint32(slack>>31)
}

// iterate is one iteration for deepen.
func (k *manhattanKernel) iterate(bound int) (int, error) {
	r := &k.result
	start, top := manhattanNode{board: k.start, slack: int32(bound - r.H0)}, uint32(0)
	steps := k.stepsFrom(k.board.Blank())
	if err := k.admit(r.Generated + uint64(len(steps))); err != nil {
		return 0, err
	}
	for _, step := range steps {
		_, kept := step.child(&k.stack[top], start, &k.automaton[0])
		top += kept
	}
	r.Generated += uint64(len(steps))
	r.Expanded++

	for top > 0 {
		if n := k.stack[top-1]; n.board == k.home {
			k.path[n.g] = puzzle.Move(n.place & 3)
			r.Moves = slices.Clone(k.path[1 : n.g+1])
			r.Generated -= k.laterSiblings(r.Moves)
			return 0, nil
		}
		if err := k.admit(r.Generated + 3); err != nil {
			return 0, err
		}
		top = k.expand(top, (k.admitted-r.Generated)/3)
	}
	k.prove(bound + 2)
	return bound + 2, nil
}

// expand expands up to most nodes from the stack, and returns its new height. It
// stops early when the stack is empty or the goal is on top.
func (k *manhattanKernel) expand(top uint32, most uint64) uint32 {
	const wrap = uint32(len(k.stack) - 1) // spares the checks of bounds
	var generated, deepest uint32
	left := most
	for ; left > 0 && top > 0; left-- {
		n := k.stack[(top-1)&wrap]
		if n.board == k.home {
			break
		}
		top--
		k.path[n.g], deepest = puzzle.Move(n.place&3), max(deepest, uint32(n.g))
		steps, states := &k.steps[n.place&63], &k.automaton[n.state]
		allowed, kept := steps[0].child(&k.stack[top&wrap], n, states)
		generated, top = generated+allowed, top+kept
		allowed, kept = steps[1].child(&k.stack[top&wrap], n, states)
		generated, top = generated+allowed, top+kept
		allowed, kept = steps[2].child(&k.stack[top&wrap], n, states)
		generated, top = generated+allowed, top+kept
	}
	r := &k.result
	r.Generated += uint64(generated)
	r.Expanded += most - left
	r.PeakFrontier = max(r.PeakFrontier, uint64(deepest)+1)
	return top
}

// laterSiblings counts the children that come after a solution's nodes in the
// order. They were made ahead of their turn, and the counts leave them out.
func (k *manhattanKernel) laterSiblings(solution puzzle.Path) (count uint64) {
	blank, state := uint8(k.board.Blank()), uint16(0)
	for _, taken := range solution {
		for _, m := range k.options.Order[slices.Index(k.options.Order, taken)+1:] {
			if k.grid.Next[blank][m] != grid.Off && k.automaton[state][m] != prune.Forbidden {
				count++
			}
		}
		blank, state = k.grid.Next[blank][taken], k.automaton[state][taken]
	}
	return count
}
