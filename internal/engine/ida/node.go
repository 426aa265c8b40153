package ida

import (
	"encoding/binary"
	"math/bits"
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
	// tiles has each cell's tile times [layout.pairs], which is its place in a table of passes.
	tiles [grid.MaxCells]uint8
	blank uint8
	// moves is the set, as bits, of the moves whose children have yet to be made.
	moves uint8
	state uint16 // of the pruning automaton
	depth uint16
	// root says which root of its chunk the node lies below.
	root uint16
}

const levelsOffset = unsafe.Sizeof(node{})

// slotWord is a slot's state: a 32-bit pattern.Key, a 23-bit rank and a 9-bit value.
// Bit 1 of the value, which is all that a zero-aware table stores, is the lowest of its top byte.
type slotWord uint64

const (
	rankShift  = 32
	rankMask   = 1<<23 - 1
	valueShift = 55
	// The key's upper half has room for the number of tiles, which selects the part of the atlas.
	tilesShift = 28
)

func newSlotWord(key pattern.Key, tiles, rank int, value uint8) slotWord {
	return slotWord(key) | slotWord(tiles)<<tilesShift | slotWord(rank)<<rankShift | slotWord(value)<<valueShift
}

// layout says where the parts of a node lie.
type layout struct {
	views int
	// lanes is views rounded up to 1<<laneShift, which is at least 4. pairs is half of it.
	laneShift                         uint
	lanes, pairs                      uintptr
	pathOffset, slotsOffset, nodeSize uintptr
	// viewBytes has all ones in the byte of each view.
	viewBytes [lookup.MaxViews / 8]uint64
}

const cacheLine = 64

func newLayout(h *lookup.Heuristic) layout {
	// This is above the diameter of every board, where that is known or bounded.
	longest := h.Grid.Cells() * max(h.Grid.Width, h.Grid.Height) * 3 / 2
	views := uintptr(len(h.Views))
	l := layout{views: len(h.Views), laneShift: uint(max(2, bits.Len(uint(views-1)))), pathOffset: levelsOffset + views}
	l.lanes, l.pairs = 1<<l.laneShift, 1<<l.laneShift/2
	l.slotsOffset = roundUp(l.pathOffset+uintptr(longest+3)/4, cacheLine/2)
	l.nodeSize = roundUp(l.slotsOffset+8*uintptr(len(h.Slots)), cacheLine)
	for v := range views {
		l.viewBytes[v/8] |= 0xff << (v % 8 * 8)
	}
	return l
}

func roundUp(n, unit uintptr) uintptr { return (n + unit - 1) / unit * unit }

// maxDepth is the greatest bound at which every child's path and level still fit.
func (l *layout) maxDepth() int { return min(4*int(l.slotsOffset-l.pathOffset)-1, 480) }

func (l *layout) slotOffset(number int) uintptr { return l.slotsOffset + 8*uintptr(number) }

// levels returns the views' levels, and after them bytes of the path.
func (n *node) levels() *[lookup.MaxViews]uint8 {
	return (*[lookup.MaxViews]uint8)(unsafe.Add(unsafe.Pointer(n), levelsOffset))
}

func (n *node) slot(offset uintptr) *slotWord {
	return (*slotWord)(unsafe.Add(unsafe.Pointer(n), offset))
}

// sumH returns the sum of the views' h, plus a constant of at most their number. Among the
// nodes within the bound, those with the least lead to the goal soonest.
func (l *layout) sumH(n *node) int {
	const even = 0x00ff00ff00ff00ff
	low := binary.LittleEndian.Uint64(n.levels()[:]) & l.viewBytes[0]
	high := binary.LittleEndian.Uint64(n.levels()[8:]) & l.viewBytes[1]
	levels := (low&even + low>>8&even + high&even + high>>8&even) * 0x0001000100010001 >> 48
	return 2*int(levels) - l.views*(int(n.depth)-1)
}

func (l *layout) bytes(n *node) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(n)), l.nodeSize) }

// packedPath returns the bytes that hold the node's moves.
func (l *layout) packedPath(n *node) []byte { return l.bytes(n)[l.pathOffset:][:(n.depth+3)/4] }

func (l *layout) path(n *node) puzzle.Path { return unpackPath(l.packedPath(n), int(n.depth)) }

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
