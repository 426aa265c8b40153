package ida

import (
	"unsafe"

	"taquin/internal/table/lookup"
	"taquin/puzzle"
)

// node is the head of a search node. Its features follow, a byte each: one for each cell, a level for
// each view, and any more that the kernel wants. Then comes the path from the start, at
// two bits a move. A node refers to nothing else, so it can be copied between threads.
//
// A level is f/2, rounded down. All values of f in one search have the same parity.
type node struct {
	state uint16 // of the pruning automaton
	// moves is the set, as bits, of the moves whose children have yet to be made.
	moves uint8
	blank uint8 // for the portable kernel
	depth uint16
	// root says which root of its chunk the node lies below. Its top bits are in ends.go.
	root uint16
}

const (
	featuresOffset = unsafe.Sizeof(node{})
	cacheLine      = 64
	// summedViews is the most views that order the nodes: their levels fit in a word.
	summedViews = 8
)

// layout says where the parts of a node lie.
type layout struct {
	views int
	// firstLevel is the number of a feature.
	firstLevel           uintptr
	pathOffset, nodeSize uintptr
	// maxDepth is the greatest bound at which every child's path and level still fit.
	maxDepth int
	// summed is views, or summedViews if that is less. viewBytes has all ones in so many bytes.
	summed    int
	viewBytes uint64
}

func newLayout(h *lookup.Heuristic, moreFeatures int) layout {
	l := layout{views: len(h.Views), firstLevel: uintptr(h.Grid.Cells()), summed: min(len(h.Views), summedViews)}
	l.viewBytes, l.pathOffset = 1<<(8*l.summed)-1, featuresOffset+l.firstLevel+uintptr(l.views+moreFeatures)
	// This is above the length of any board that a search can solve. A path grows by words of 16 moves.
	longest := roundUp(uintptr(h.Grid.Cells()*max(h.Grid.Width, h.Grid.Height)*3/2), 16)
	// A kernel may copy 16 bytes from the last feature on.
	l.nodeSize = roundUp(l.pathOffset+max(16, longest/4), cacheLine)
	l.maxDepth = min(max(63, int(longest)-1), 480)
	return l
}

func roundUp(n, unit uintptr) uintptr { return (n + unit - 1) / unit * unit }

func (n *node) feature(number uintptr) *uint8 {
	return (*uint8)(unsafe.Add(unsafe.Pointer(n), featuresOffset+number))
}

// levels returns the levels of the first eight views, and in place of those that are lacking, what follows them.
func (l *layout) levels(n *node) uint64 { return *(*uint64)(unsafe.Pointer(n.feature(l.firstLevel))) }

// sumH returns the sum of the h of the views that a node heads for, plus a constant of at most their number. Among the
// nodes within the bound, those with the least lead to the goal soonest.
func (e *Engine) sumH(n *node) int {
	const even = 0x00ff00ff00ff00ff
	levels := e.levels(n) & e.far[n.root>>sideShift]
	return int((levels&even+levels>>8&even)*0x0002000200020002>>48) - e.summed*(int(n.depth)-1)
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
