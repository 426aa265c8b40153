// Package ida is the tuned IDA* over pattern databases.
//
// Waiting for memory is what such a search costs, so nodes are expanded in
// batches: all the children's table entries are located first and read afterwards
// (expand.go). An automaton forbids duplicate paths (Taylor & Korf, 1993).
//
// A search has two phases. While its nodes fit in a fixed arena it keeps them all
// and takes the most promising first, so nothing is searched twice and the last
// iteration is short (fringe.go). Then the open nodes become roots, and each
// iteration is a depth-first sweep below them (Bu & Korf's A*+IDA*, 2019;
// sweep.go). Roots are the unit of work for threads, checkpoints and machines.
//
// The moves and the counts do not depend on the number of threads.
package ida

import (
	"math/bits"
	"sync"
	"unsafe"

	"taquin/internal/engine/prune"
	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// Settings are what shapes the search tree, beside the heuristic.
type Settings struct {
	// NoPruning forbids only the move back. Listing all solutions needs it.
	NoPruning bool
	// Order is the order of the moves; the zero value stands for ULRD.
	Order [4]puzzle.Move
	// Portable keeps to the kernel that runs on every processor.
	Portable bool
}

// Engine holds what is worked out once for a heuristic. It is safe for concurrent use.
type Engine struct {
	heuristic *lookup.Heuristic
	layout
	views int

	automaton [][4]uint16
	// permitted is the set of moves, as bits, that each state allows; legal is that for each cell.
	permitted []uint8
	legal     [grid.MaxCells]uint8
	// ordered lists the moves of each such set.
	ordered [16][4]uint8
	// probes is indexed by tile*views + view.
	probes []probe
	vector kernel // nil where the portable kernel runs

	arenas, workers sync.Pool
}

// probe is all that is needed to find one view's entry after one tile has moved.
type probe struct {
	offset             uintptr // of the slotWord in a node
	slides             *slides
	low, high, records unsafe.Pointer
	// data is the address of the table's first bit, and the others are its strides in bits.
	data, cohortBits, rankBits uint64
	// pass is pattern.Pass for each other tile, and 0 for those outside the pattern.
	pass [32]int32
}

// slides is indexed by the blank's cell times 4, plus the move.
type slides [4 * 32]slide

// slide is a move as one slot's table sees it.
type slide struct {
	keyChange uint32
	// backwards is -1 if the tile goes to an earlier cell of the table's frame, else 0.
	backwards int32
	// passed are the board's cells between the move's ends. The blank's cell pads them.
	passed [pattern.MaxPassed]uint8
	// region is where a record has the region of the blank's new cell.
	region uint32
}

// New returns the engine of a heuristic.
func New(h *lookup.Heuristic, settings Settings) *Engine {
	e := &Engine{heuristic: h, layout: newLayout(h), views: len(h.Views)}
	e.planMoves(settings)
	e.probes = make([]probe, h.Grid.Cells()*e.views)
	for number := range h.Slots {
		e.planProbes(number)
	}
	if kernels := vectorKernels(e); len(kernels) > 0 && !settings.Portable {
		e.vector = kernels[0]()
	}
	return e
}

func (e *Engine) planMoves(settings Settings) {
	if settings.NoPruning {
		e.automaton = prune.Parent().Next
	} else {
		e.automaton = prune.Duplicates().Next
	}
	e.permitted = make([]uint8, len(e.automaton))
	for state, next := range e.automaton {
		for m := range next {
			if next[m] != prune.Forbidden {
				e.permitted[state] |= 1 << m
			}
		}
	}
	for cell, next := range e.heuristic.Grid.Next[:e.heuristic.Grid.Cells()] {
		for m := range next {
			if next[m] != grid.Off {
				e.legal[cell] |= 1 << m
			}
		}
	}
	if settings.Order == [4]puzzle.Move{} {
		settings.Order = [4]puzzle.Move{puzzle.Up, puzzle.Left, puzzle.Right, puzzle.Down}
	}
	for set := range e.ordered {
		// The child made last is taken first.
		place := bits.OnesCount(uint(set))
		for _, m := range settings.Order {
			if set>>m&1 != 0 {
				place--
				e.ordered[set][place] = uint8(m)
			}
		}
	}
}

func (e *Engine) slotOffset(number int) uintptr { return e.slotsOffset + 8*uintptr(number) }

func (e *Engine) planProbes(number int) {
	slot := &e.heuristic.Slots[number]
	index, entryBits := slot.Table.Index, uint64(1)
	if e.heuristic.Classic {
		entryBits = 8
	}
	base := probe{
		offset: e.slotOffset(number), slides: planSlides(e.heuristic.Grid, slot),
		low: unsafe.Pointer(&index.Low[0]), high: unsafe.Pointer(&index.High[0]),
		records: unsafe.Pointer(&index.Records[0]), data: 8 * uint64(uintptr(unsafe.Pointer(&slot.Table.Data[0]))),
		cohortBits: entryBits * uint64(index.CohortStride), rankBits: entryBits * uint64(index.RankStride),
	}
	for i, tile := range slot.Tiles {
		p := base
		for j, other := range slot.Tiles {
			if i != j {
				p.pass[other] = int32(pattern.Pass(i, j))
			}
		}
		for v := range e.heuristic.Views {
			if int(e.heuristic.Views[v].SlotOf[tile]) == number {
				e.probes[int(tile)*e.views+v] = p
			}
		}
	}
}

func planSlides(g *grid.Grid, slot *lookup.Slot) *slides {
	var boardCell [grid.MaxCells]uint8
	for cell := range g.Cells() {
		boardCell[slot.Frame[cell]] = uint8(cell)
	}
	all := new(slides)
	for blank := range g.Cells() {
		for m, target := range g.Next[blank] {
			if target == grid.Off {
				continue
			}
			from, to := int(slot.Frame[target]), int(slot.Frame[blank])
			s := &all[4*blank+m]
			s.keyChange = uint32(slot.Table.Index.Key(grid.SetOf(from, to)))
			s.region = uint32(pattern.RecordHeader + from)
			if to < from {
				s.backwards = -1
			}
			for i := range s.passed {
				s.passed[i] = uint8(blank)
			}
			copy(s.passed[:], boardCell[min(from, to)+1:max(from, to)])
		}
	}
	return all
}

// makeStart writes the node of a solvable board, and returns its h.
func (e *Engine) makeStart(tiles []uint8, n *node) (int, error) {
	h := e.heuristic
	var values [256]uint8
	if err := h.Values(tiles, values[:]); err != nil {
		return 0, err
	}
	clear(e.bytes(n))
	copy(n.tiles[:], tiles)
	cellOf := lookup.PositionsOf(tiles)
	n.blank = cellOf[0]
	for number := range h.Slots {
		key, rank := h.Slots[number].Locate(&cellOf)
		*n.slot(e.slotOffset(number)) = newSlotWord(key, rank, values[number])
	}
	for v := range h.Views {
		level := uint8(h.Views[v].Sum(values[:]) / 2)
		*n.level(v) = level
		n.total += uint16(level)
		n.worst = max(n.worst, level)
	}
	return h.Max(values[:]), nil
}

// promise is the sum of the views' h, plus a constant of at most e.views. Among
// nodes within the bound, those with the least lead to the goal soonest.
func (e *Engine) promise(n *node) int { return 2*int(n.total) - e.views*(int(n.depth)-1) }
