// Package ida is the tuned IDA* over pattern databases.
//
// Nodes are expanded in batches, so that the cache misses of many table entries
// overlap, and a child's views are read in stages, until one cuts it (expand.go). An
// automaton forbids duplicate paths (Taylor & Korf, 1993).
//
// A search has two phases. While its nodes fit in a fixed arena it keeps them all
// and takes those with the least h first, so little is searched twice and the last
// iteration is short (fringe.go). Then the open nodes become roots, and each
// iteration is a depth-first sweep below them (Bu & Korf's A*+IDA*, 2019;
// sweep.go). Roots are the unit of work for threads, checkpoints and machines.
// A long search first chooses views that suit its board (tailor.go), and one end or both (ends.go).
//
// The moves and the counts do not depend on the number of threads.
package ida

import (
	"slices"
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
	// Library, if set, lets a long search leave the heuristic's views for others that suit its board, and start from either end.
	Library *Library
}

// Engine holds what is worked out once for a heuristic. It is safe for concurrent use.
type Engine struct {
	heuristic *lookup.Heuristic
	goal      []uint8
	layout
	plan  plan
	moves *moveTables
	// atlas is nil if the tables have none.
	atlas *atlas
	// library is nil unless searches are tailored.
	library *Library
	ends
	// signature identifies the views that were chosen for one board. It is nil for the given ones.
	signature []byte

	arenas, workers sync.Pool
}

// New returns the engine of a heuristic.
func New(h *lookup.Heuristic, settings Settings) *Engine {
	e := newEngine(h, newMoveTables(h.Grid, settings), newAtlas(h.Tables()))
	if e.atlas != nil {
		e.library = settings.Library
	}
	return e
}

func newEngine(h *lookup.Heuristic, moves *moveTables, a *atlas) *Engine {
	p := newVectorPlan(h, moves, a)
	if p == nil {
		p = newPortablePlan(h, moves, a)
	}
	return &Engine{heuristic: h, goal: grid.Tiles(h.Goal), layout: p.nodes(), plan: p, moves: moves, atlas: a, ends: newEnds(forward, [2]int{p.nodes().summed})}
}

// alignedSlice returns elements that begin on a cache line. They must hold no pointers.
func alignedSlice[T any](count int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&machine.Aligned(count * int(unsafe.Sizeof(*new(T))))[0])), count)
}

// makeStart writes the first node of a side, and returns its h.
func (e *Engine) makeStart(tiles []uint8, s side, n *node) (int, error) {
	h := e.heuristic
	var values [256]uint8
	if err := h.Values(tiles, values[:]); err != nil {
		return 0, err
	}
	clear(e.bytes(n))
	e.plan.describe(n, tiles, values[:])
	n.moves = legalMoves(h.Grid, uint8(slices.Index(tiles, 0)))
	for v := range h.Views {
		*n.feature(e.firstLevel + uintptr(v)) = uint8(h.Views[v].Sum(values[:]) / 2)
	}
	n.root = uint16(s) << sideShift
	*n.pairLevels(e.firstLevel) += inBoth(s, e.handicap[s])
	return h.Max(values[:]), nil
}
