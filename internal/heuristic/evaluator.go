// Package heuristic holds the estimates of a board's distance to its goal.
//
// A built-in heuristic is an [Evaluator] in a file of its own, and a line of
// [Entries]. Users name heuristics by a [Spec], from which [Spec.New] makes the
// [Estimator] that searches ask.
package heuristic

// Evaluator estimates the distance to one goal. It is safe for concurrent use.
//
// Tiles are given row by row, with 0 as the blank. A memo is what an evaluator
// must remember about a board to evaluate its children quickly; a search keeps
// MemoSize bytes with each node and never looks inside them.
type Evaluator interface {
	// MemoSize returns the length of a memo, which may be 0.
	MemoSize() int
	// Evaluate returns the value of a solvable board, and fills its memo.
	Evaluate(tiles []uint8, memo []byte) int
	// Children evaluates the boards that arise when the blank goes to each of
	// the cells in targets. It puts child i's value in values[i] and its memo at
	// memos[i*MemoSize():]. It may change parent.Tiles, but restores them.
	Children(parent *Parent, targets []uint8, values []int, memos []byte)
}

// Parent is an evaluated board.
type Parent struct {
	Tiles []uint8
	Blank int
	Value int
	Memo  []byte
	// Targets are the cells to which the blank goes in the children that an [Estimator] is asked for.
	Targets []uint8
}
