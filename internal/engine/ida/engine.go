// Package ida is the tuned IDA* over pattern databases.
//
// Nodes are expanded in batches, so that the cache misses of many table entries
// overlap, and a child's views are read only until one cuts it (expand.go). An
// automaton forbids duplicate paths (Taylor & Korf, 1993).
//
// A search has two phases. While its nodes fit in a fixed arena it keeps them all
// and takes those with the least h first, so little is searched twice and the last
// iteration is short (fringe.go). Then the open nodes become roots, and each
// iteration is a depth-first sweep below them (Bu & Korf's A*+IDA*, 2019;
// sweep.go). Roots are the unit of work for threads, checkpoints and machines.
//
// The moves and the counts do not depend on the number of threads.
package ida

import (
	"sync"
	"unsafe"

	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/table/lookup"
	"taquin/puzzle"
)

// Settings are what shapes the search tree, beside the heuristic.
type Settings struct {
	// NoPruning forbids only the move back. Listing all solutions needs it.
	NoPruning bool
	// Order is the order of the moves; the zero value stands for ULRD.
	Order [4]puzzle.Move
}

// Engine holds what is worked out once for a heuristic. It is safe for concurrent use.
type Engine struct {
	heuristic *lookup.Heuristic
	layout
	kernel kernel
	// atlas is nil if the tables cannot be read in stages.
	atlas *atlas

	// steps is indexed by 4*state + move, and edges by 4*blank + move.
	steps []step
	edges []edge
	// movers is indexed by a node's tile plus the axis.
	movers [256]*mover
	// ordered lists each set of moves.
	ordered [16]moveList
	// mostPassed is the most cells that any edge passes.
	mostPassed int

	arenas, workers sync.Pool
}

// New returns the engine of a heuristic.
func New(h *lookup.Heuristic, settings Settings) *Engine {
	e := &Engine{heuristic: h, layout: newLayout(h)}
	symmetries := grid.Symmetries(h.Goal.Size())
	e.planMoves(settings)
	e.planEdges(&symmetries)
	e.planMovers(&symmetries)
	if !h.Classic && e.views <= stagedViews {
		e.atlas = newAtlas(h)
	}
	e.kernel = fastestKernel(e)
	return e
}

// alignedSlice returns elements that begin on a cache line. They must hold no pointers.
func alignedSlice[T any](count int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&machine.Aligned(count * int(unsafe.Sizeof(*new(T))))[0])), count)
}

// makeStart writes the node of a solvable board, and returns its h.
func (e *Engine) makeStart(tiles []uint8, n *node) (int, error) {
	h := e.heuristic
	var values [256]uint8
	if err := h.Values(tiles, values[:]); err != nil {
		return 0, err
	}
	clear(e.bytes(n))
	for cell, tile := range tiles {
		n.tiles[cell] = tile * uint8(e.pairs)
	}
	cellOf := lookup.PositionsOf(tiles)
	n.blank, n.moves = cellOf[0], e.legalMoves(cellOf[0])
	for number := range h.Slots {
		slot := &h.Slots[number]
		key, rank := slot.Locate(&cellOf)
		*n.slot(e.slotOffset(number)) = newSlotWord(key, len(slot.Tiles), rank, values[number])
	}
	for v := range h.Views {
		n.levels()[v] = uint8(h.Views[v].Sum(values[:]) / 2)
	}
	return h.Max(values[:]), nil
}
