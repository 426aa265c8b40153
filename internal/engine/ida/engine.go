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
// A long search may first choose views that suit its board (tailor.go).
//
// The moves and the counts do not depend on the number of threads.
package ida

import (
	"context"
	"slices"
	"sync"
	"unsafe"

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
	// Tailor lets a long search leave the heuristic's views for others of the same tables, which suit its board.
	Tailor bool
}

// Engine holds what is worked out once for a heuristic. It is safe for concurrent use.
type Engine struct {
	heuristic *lookup.Heuristic
	layout
	plan  plan
	moves *moveTables
	// atlas is nil if the tables have none.
	atlas *atlas
	// catalogue is nil unless searches are tailored.
	catalogue func() (*lookup.Heuristic, error)

	arenas, workers sync.Pool
}

// New returns the engine of a heuristic.
func New(h *lookup.Heuristic, settings Settings) *Engine {
	e := newEngine(h, newMoveTables(h.Grid, settings), newAtlas(h))
	if settings.Tailor && e.atlas != nil && e.views >= tailoredViews {
		// It takes a fraction of a second, and serves all searches, so none of them may cancel it.
		e.catalogue = sync.OnceValues(func() (*lookup.Heuristic, error) { return h.Catalogue(context.Background()) })
	}
	return e
}

func newEngine(h *lookup.Heuristic, moves *moveTables, a *atlas) *Engine {
	p := newVectorPlan(h, moves, a)
	if p == nil {
		p = newPortablePlan(h, moves, a)
	}
	return &Engine{heuristic: h, layout: p.nodes(), plan: p, moves: moves, atlas: a}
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
	e.plan.describe(n, tiles, values[:])
	n.moves = legalMoves(h.Grid, uint8(slices.Index(tiles, 0)))
	for v := range h.Views {
		*n.feature(e.firstLevel + uintptr(v)) = uint8(h.Views[v].Sum(values[:]) / 2)
	}
	return h.Max(values[:]), nil
}
