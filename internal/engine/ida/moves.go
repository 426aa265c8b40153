package ida

import (
	"cmp"
	"math/bits"
	"slices"

	"taquin/internal/engine/prune"
	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// frames is the number of ways to turn and flip a board. A slot's table sees the board in one of them.
const frames = 8

// edge is a move from one cell of the blank.
type edge struct {
	// keyChange and from have, for each frame, the change of a slot's key and the cell that the tile leaves.
	keyChange [frames]int32
	from      [frames]uint32
	// passed are the board's cells between the ends, for the frames that
	// are flipped an even number of times and for the others. The blank's cell pads them.
	passed [2][pattern.MaxPassed]uint8
	// backwards is -1 for Up and Left, and else 0.
	backwards           int64
	blank, target, axis uint8
	move                puzzle.Move
	// legal is the set of moves from the target.
	legal uint8
	_     [43]byte
}

// mover is all that is needed to find each view's entry after one tile has moved along one axis.
type mover struct {
	frame [lookup.MaxViews]uint32
	// offset is that of the slotWord in a node.
	offset [lookup.MaxViews]uint16
	// passes has the change of rank when the tile passes another as the blank goes right or down, for
	// both kinds of [edge.passed]. Each word has two views' changes, at 32 bits each.
	passes [2]*[256]uint64
	// cheap is the set of the views in whose tables the move is horizontal. Its entry
	// is then mostly in the cache, from an ancestor's read.
	cheap uint32
	_     [3]uint32
	// data is the address of the table's first bit, and rankBits the bits from one rank to the next.
	data, rankBits [lookup.MaxViews]uint64
}

// step is a move of the automaton: the next state, and above that the set of the moves that it allows.
type step uint32

// moveList is a set of moves, the one to be tried first at its end.
type moveList struct {
	moves [4]uintptr
	count int
}

func axisOf(m puzzle.Move) uint8 {
	if m == puzzle.Up || m == puzzle.Down {
		return 1
	}
	return 0
}

func (e *Engine) planMoves(settings Settings) {
	next := prune.Parent().Next
	if !settings.NoPruning {
		next = prune.Duplicates().Next
	}
	allowed := make([]uint8, len(next))
	for state := range next {
		for m, to := range next[state] {
			if to != prune.Forbidden {
				allowed[state] |= 1 << m
			}
		}
	}
	e.steps = make([]step, 4*len(next))
	for state := range next {
		for m, to := range next[state] {
			if to != prune.Forbidden {
				e.steps[4*state+m] = step(to) | step(allowed[to])<<16
			}
		}
	}
	order := cmp.Or(settings.Order, [4]puzzle.Move{puzzle.Up, puzzle.Left, puzzle.Right, puzzle.Down})
	for set := range e.ordered {
		list := &e.ordered[set]
		for _, m := range slices.Backward(order[:]) {
			if set>>m&1 != 0 {
				list.moves[list.count] = uintptr(m)
				list.count++
			}
		}
	}
}

func (e *Engine) legalMoves(cell uint8) (set uint8) {
	for m, target := range e.heuristic.Grid.Next[cell] {
		if target != grid.Off {
			set |= 1 << m
		}
	}
	return set
}

// frameOf returns the number of the symmetry in which a slot's table sees the board.
func frameOf(symmetries *[frames]grid.Symmetry, slot *lookup.Slot) int {
	return slices.IndexFunc(symmetries[:], func(s grid.Symmetry) bool { return s.Cell == slot.Frame })
}

// flipsOf tells the two kinds of [edge.passed] apart.
func flipsOf(frame int) int { return bits.OnesCount(uint(frame&3)) & 1 }

func (e *Engine) planEdges(symmetries *[frames]grid.Symmetry) {
	h := e.heuristic
	e.edges = alignedSlice[edge](4 * h.Grid.Cells())
	for i := range e.edges {
		blank, m := uint8(i/4), puzzle.Move(i%4)
		target := h.Grid.Next[blank][m]
		if target == grid.Off {
			continue
		}
		d := &e.edges[i]
		d.blank, d.target, d.axis, d.move, d.legal = blank, target, axisOf(m), m, e.legalMoves(target)
		if target < blank {
			d.backwards = -1
		}
		for j := range d.passed {
			d.passed[j] = [...]uint8{blank, blank, blank, blank}
		}
		for number := range h.Slots {
			slot := &h.Slots[number]
			frame, index := frameOf(symmetries, slot), slot.Table.Index
			from, to := slot.Frame[target], slot.Frame[blank]
			d.keyChange[frame], d.from[frame] = int32(index.Key(1<<to)-index.Key(1<<from)), uint32(from)
			count := 0
			for cell, place := range slot.Frame[:h.Grid.Cells()] {
				if min(from, to) < place && place < max(from, to) {
					d.passed[flipsOf(frame)][count] = uint8(cell)
					count++
				}
			}
			e.mostPassed = max(e.mostPassed, count)
		}
	}
}

func (e *Engine) planMovers(symmetries *[frames]grid.Symmetry) {
	h, cells := e.heuristic, e.heuristic.Grid.Cells()
	movers, tableSize := make([]mover, 2*cells), cells*int(e.pairs)
	passes := alignedSlice[uint64](2*len(movers)*tableSize + 256)
	for tile := 1; tile < cells; tile++ {
		for _, m := range []puzzle.Move{puzzle.Right, puzzle.Down} {
			number := 2*tile + int(axisOf(m))
			p := &movers[number]
			e.movers[tile*int(e.pairs)+int(axisOf(m))] = p
			for flips := range p.passes {
				p.passes[flips] = (*[256]uint64)(passes[(2*number+flips)*tableSize:])
			}
			for v := e.views; v < int(e.lanes); v++ {
				p.offset[v] = uint16(e.slotOffset(int(h.Views[0].SlotOf[tile])))
			}
			for v := range h.Views {
				slot := &h.Slots[h.Views[v].SlotOf[tile]]
				frame := frameOf(symmetries, slot)
				p.frame[v], p.offset[v] = uint32(frame), uint16(e.slotOffset(int(h.Views[v].SlotOf[tile])))
				p.data[v], p.rankBits[v] = machine.BitAddress(slot.Table.Data), uint64(slot.Table.Index.RankStride)
				// The tile goes the other way than the blank.
				way := int(slot.Frame[0]) - int(slot.Frame[h.Grid.Next[0][m]])
				if way*way == 1 {
					p.cheap |= 1 << v
					continue
				}
				own := slices.Index(slot.Tiles, uint8(tile))
				for i, other := range slot.Tiles {
					if i != own {
						p.passes[flipsOf(frame)][int(other)*int(e.pairs)+v/2] += uint64(cmp.Compare(way, 0)*pattern.Pass(own, i)) << (v % 2 * 32)
					}
				}
			}
		}
	}
}
