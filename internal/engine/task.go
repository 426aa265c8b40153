package engine

import (
	"time"

	"taquin/internal/engine/nodestore"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// Task is one solvable problem, and how it is to be searched.
type Task struct {
	*Problem
	*Meter
	// Spec names the heuristic, and Estimator is that heuristic. It is 0 for an uninformed algorithm.
	Spec      heuristic.Spec
	Estimator heuristic.Estimator

	// Weight, if above 1, multiplies h.
	Weight    float64
	NoPruning bool
	// Batch and Width are 0 for the algorithm's default.
	Batch, Width int
	// MaxSolutions, if above 0, asks for every optimal solution up to that many.
	MaxSolutions int

	// Stores lends memory for nodes.
	Stores *nodestore.Pool
	// Improved is told of each better answer of an anytime search.
	Improved func(*Result)
	// Progress and Observe may be nil.
	Progress func(Progress)
	Observe  func(Expansion)
}

// Result is what an algorithm has found and counted; search.Result explains the fields.
type Result struct {
	Moves                             puzzle.Path
	Optimal                           bool
	LowerBound, H0                    int
	Solutions                         []puzzle.Path
	Message                           string
	Generated, Expanded, PeakFrontier uint64
	Iterations                        []Iteration
}

// Iteration is the work done under one bound.
type Iteration struct {
	Bound               int
	Generated, Expanded uint64
}

// Progress describes a search that is still running.
type Progress struct {
	Bound              int
	Generated          uint64
	Elapsed, Remaining time.Duration
}

// Expansion is a node with the children that were generated from it.
type Expansion struct {
	Node      Node
	Children  []Node
	Iteration int
}

// Node is a node of the search tree, as an observer sees it.
type Node struct {
	ID    int
	Board puzzle.Board
	Move  puzzle.Move
	G, H  int
	Fate  Fate
}

// Fate is what a search does with a child that it has generated.
type Fate string

// The fates of a child.
const (
	Opened    Fate = "open"
	Duplicate Fate = "duplicate"
	CutOff    Fate = "cut-off"
)
