package ida

import (
	"unsafe"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// node is the head of a search node. Three parts follow it, whose lengths depend
// on the heuristic: a level for each view, the path from the start at two bits a
// move, and a slotWord for each slot. A node refers to nothing else, so it can be
// copied between threads. For the default 15-puzzle tables it is two cache lines.
//
// A level is f/2, rounded down. All values of f in one search have the same parity.
type node struct {
	tiles [grid.MaxCells]uint8
	blank uint8
	state uint16 // of the pruning automaton
	depth uint16
	// root says which root of its chunk the node lies below.
	root uint16
	// total is the sum of the views' levels, and worst the greatest of them.
	total uint16
	worst uint8
	_     uint8
}

const levelsOffset = unsafe.Sizeof(node{})

// slotWord is a slot's state: a pattern.Key, a 24-bit rank and an 8-bit value.
type slotWord uint64

const (
	rankShift  = 32
	rankMask   = 1<<24 - 1
	valueShift = 56
)

func newSlotWord(key pattern.Key, rank int, value uint8) slotWord {
	return slotWord(key) | slotWord(rank)<<rankShift | slotWord(value)<<valueShift
}

// layout says where the parts of a node lie.
type layout struct {
	pathOffset, slotsOffset, nodeSize uintptr
}

const cacheLine = 64

func newLayout(h *lookup.Heuristic) layout {
	// This is above the diameter of every board, where that is known or bounded.
	longest := h.Grid.Cells() * max(h.Grid.Width, h.Grid.Height) * 3 / 2
	l := layout{pathOffset: levelsOffset + uintptr(len(h.Views))}
	l.slotsOffset = roundUp(l.pathOffset+uintptr(longest+3)/4, cacheLine)
	l.nodeSize = roundUp(l.slotsOffset+8*uintptr(len(h.Slots)), cacheLine)
	return l
}

func roundUp(n, unit uintptr) uintptr { return (n + unit - 1) / unit * unit }

// maxDepth is the greatest bound at which every child's path and level still fit.
func (l layout) maxDepth() int { return min(4*int(l.slotsOffset-l.pathOffset)-1, 480) }

func (n *node) level(view int) *uint8 {
	return (*uint8)(unsafe.Add(unsafe.Pointer(n), levelsOffset+uintptr(view)))
}

func (n *node) slot(offset uintptr) *slotWord {
	return (*slotWord)(unsafe.Add(unsafe.Pointer(n), offset))
}

func (l layout) bytes(n *node) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(n)), l.nodeSize) }

// packedPath returns the bytes that hold the node's moves.
func (l layout) packedPath(n *node) []byte { return l.bytes(n)[l.pathOffset:][:(n.depth+3)/4] }

func (l layout) path(n *node) puzzle.Path { return unpackPath(l.packedPath(n), int(n.depth)) }

func unpackPath(packed []byte, depth int) puzzle.Path {
	path := make(puzzle.Path, depth)
	for i := range path {
		path[i] = puzzle.Move(packed[i/4] >> (i % 4 * 2) & 3)
	}
	return path
}

// nodes is an array of nodes.
type nodes struct {
	memory []byte
	size   uintptr
}

func (a nodes) at(i int) *node { return (*node)(unsafe.Pointer(&a.memory[uintptr(i)*a.size])) }

func (a nodes) span(from, to int) []byte {
	return a.memory[uintptr(from)*a.size : uintptr(to)*a.size]
}
