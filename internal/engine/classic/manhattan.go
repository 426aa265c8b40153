package classic

import (
	"slices"

	"taquin/internal/engine/prune"
	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// This is IDA* with the Manhattan distance on up to 16 cells. It expands the same
// nodes in the same order as treeSearch, several times as fast.
//
// A recursive search loses most of its time to the branch that asks whether a
// child is cut off, which cannot be predicted. Here the board is one word, 4 bits
// a cell. An expansion writes three children to the top of a stack, and moves
// the top past each by 0 or 1. Where there are fewer than three moves, the move
// back fills in, and the automaton forbids it.

const manhattanCells = 16

func (s *search) suitsManhattanKernel() bool {
	return s.Spec.Is(heuristic.ManhattanName) && s.IsUsual() && s.Observe == nil &&
		s.weight == unitWeight && s.Grid.Cells() <= manhattanCells
}

type manhattanKernel struct {
	*search
	automaton   [][4]uint16
	start, home uint64
	// steps is indexed by place. Each holds the moves on from there, the last in the order first.
	steps [4 * manhattanCells][3]manhattanStep
	// No solution on 16 cells has more than 255 moves, and each leaves at most 2 nodes waiting.
	stack [1024]manhattanNode
	path  [256]puzzle.Move // path[g] led to the node at depth g
}

// manhattanNode is two words, so that the compiler keeps it in registers.
type manhattanNode struct {
	board uint64
	// info holds from the lowest bit up: the place, which is 4 times the blank's
	// cell plus the move that led there; g; the bound less f; and the automaton's
	// state plus 1. Passing the bound, and prune.Forbidden, both set the top bit.
	info uint64
}

// The lowest bits of the fields of manhattanNode.info.
const (
	manhattanG     = 1 << 8
	manhattanSlack = 1 << 16
	manhattanState = 1 << 47
)

func (n manhattanNode) move() puzzle.Move { return puzzle.Move(n.info & 3) }
func (n manhattanNode) g() uint8          { return uint8(n.info / manhattanG) }

// kept is 1 if the node is allowed and within the bound, else 0.
func (n manhattanNode) kept() uint64 { return ^n.info >> 63 }

func (n manhattanNode) ifKeptElse(other manhattanNode) manhattanNode {
	dropped := uint64(int64(n.info) >> 63)
	return manhattanNode{n.board ^ (n.board^other.board)&dropped, n.info ^ (n.info^other.info)&dropped}
}

// manhattanStep is one move from one cell.
type manhattanStep struct {
	// unit times the moved tile is what the move adds to the board.
	unit  uint64
	shift uint8 // brings down the moved tile
	move  puzzle.Move
	// info is what the move adds, by tile, to an info without its place and state.
	info [manhattanCells]int32
}

func (s *search) newManhattanKernel(automaton *prune.Automaton) *manhattanKernel {
	k := &manhattanKernel{search: s, automaton: automaton.Next}
	for cell := range s.Grid.Cells() {
		k.start |= uint64(s.Start.Tile(cell)) << (4 * cell)
		k.home |= uint64(s.Goal.Tile(cell)) << (4 * cell)
		from := k.stepsFrom(cell)
		for arrival := puzzle.Up; arrival <= puzzle.Down; arrival++ {
			back := manhattanStep{move: arrival.Opposite()}
			steps := &k.steps[4*cell+int(arrival)]
			*steps = [3]manhattanStep{back, back, back}
			onward := steps[:0]
			for _, step := range from {
				if step.move != back.move {
					onward = append(onward, step)
				}
			}
		}
	}
	return k
}

// stepsFrom returns the moves from a cell, the last in the order first.
func (k *manhattanKernel) stepsFrom(blank int) []manhattanStep {
	steps := make([]manhattanStep, 0, 4)
	for _, legal := range slices.Backward(k.Steps(blank)) {
		m, target := legal.Move, legal.Target
		step := manhattanStep{unit: 1<<(4*blank) - 1<<(4*target), shift: 4 * target, move: m}
		for home := range k.Grid.Cells() {
			rise := 1 + k.Grid.Distance(blank, home) - k.Grid.Distance(int(target), home)
			step.info[k.Goal.Tile(home)] = int32(4*int(target) + int(m) + manhattanG - rise*manhattanSlack)
		}
		steps = append(steps, step)
	}
	return steps
}

// child returns the child of n that this step makes, and 1 if the move is forbidden, else 0.
func (step *manhattanStep) child(n manhattanNode, states *[4]uint16) (child manhattanNode, forbidden uint64) {
	tile, state := n.board>>(step.shift&63)&15, (uint64(states[step.move&3])+1)*manhattanState
	return manhattanNode{n.board + tile*step.unit, (uint64(uint32(n.info)&^(manhattanG-1)) + uint64(step.info[tile])) | state}, state >> 63
}

// iterate is one iteration for deepen.
func (k *manhattanKernel) iterate(bound int) (int, error) {
	r := k.result
	start, top := manhattanNode{board: k.start, info: uint64(bound-r.H0) * manhattanSlack}, uint64(0)
	steps := k.stepsFrom(k.Start.Blank())
	if err := k.admit(r.Generated + uint64(len(steps))); err != nil {
		return 0, err
	}
	for _, step := range steps {
		k.stack[top], _ = step.child(start, &k.automaton[0])
		top += k.stack[top].kept()
	}
	r.Generated += uint64(len(steps))
	r.Expanded++

	for top > 0 {
		n := k.stack[top-1]
		if n.board == k.home {
			k.path[n.g()] = n.move()
			r.Moves = slices.Clone(k.path[1 : n.g()+1])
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
func (k *manhattanKernel) expand(top, most uint64) uint64 {
	const wrap = uint64(len(k.stack) - 1) // spares the checks of bounds
	left, forbidden := most, uint64(0)
	for n := k.stack[(top-1)&wrap]; left > 0 && top > 0 && n.board != k.home; left-- {
		top--
		below := k.stack[(top-1)&wrap]
		k.path[n.g()] = n.move()
		steps, states := &k.steps[n.info&63], &k.automaton[n.info/manhattanState-1]
		a, noA := steps[0].child(n, states)
		b, noB := steps[1].child(n, states)
		c, noC := steps[2].child(n, states)
		forbidden += noA + noB + noC
		k.stack[top&wrap] = a
		top += a.kept()
		k.stack[top&wrap] = b
		top += b.kept()
		k.stack[top&wrap] = c
		top += c.kept()
		if uint64(n.g()) >= k.result.PeakFrontier {
			k.result.PeakFrontier++
		}
		// Reading the new top back from the stack would wait for these writes.
		n = c.ifKeptElse(b.ifKeptElse(a.ifKeptElse(below)))
	}
	k.result.Generated += 3*(most-left) - forbidden
	k.result.Expanded += most - left
	return top
}

// laterSiblings counts the children that come after a solution's nodes in the
// order. They were made ahead of their turn, and the counts leave them out.
func (k *manhattanKernel) laterSiblings(solution puzzle.Path) (count uint64) {
	blank, state := uint8(k.Start.Blank()), uint16(0)
	for _, taken := range solution {
		for _, m := range k.Order()[slices.Index(k.Order(), taken)+1:] {
			if k.Grid.Next[blank][m] != grid.Off && k.automaton[state][m] != prune.Forbidden {
				count++
			}
		}
		blank, state = k.Grid.Next[blank][taken], k.automaton[state][taken]
	}
	return count
}
