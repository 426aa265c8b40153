package engine

import (
	"time"

	"taquin/puzzle"
)

// Status says how a search ended.
type Status string

// The ways in which a search ends.
const (
	StatusSolved     Status = "solved"
	StatusUnsolvable Status = "unsolvable"
	StatusLimit      Status = "limit"
)

// Result is the outcome of one search. The solver sets Status, Cost, Scale, Improvements, Partition
// and Elapsed, and replays every path. The algorithm sets the rest.
type Result struct {
	Status Status
	// Message explains an unsolvable board, a limit, or a list cut at its cap.
	Message string

	// Moves is nil if no solution was found, and empty if the board is the goal.
	// With StatusLimit it may hold a solution that is not proven optimal.
	Moves puzzle.Path
	// Cost is what Moves cost, which under the usual rules is their number.
	Cost int
	// Scale is how many units make a cost of 1. It is above 1 only where tile costs are
	// fractions. Cost, LowerBound, H0, and every bound, g and h count such units, and so are exact.
	Scale int
	// Optimal reports whether no cheaper solution exists, by proof.
	Optimal bool
	// LowerBound is the greatest cost that every solution is proven to need.
	LowerBound int
	// Solutions holds the optimal solutions that Options.MaxSolutions asks for.
	Solutions []puzzle.Path

	// Improvements holds each better answer that ARA* found on its way.
	Improvements []Improvement

	// Partition names the tables used, if any.
	Partition string
	// H0 is the heuristic's value at the start.
	H0 int
	// Generated counts the start and every child made; Expanded counts the nodes
	// whose children were made. Both sum over all iterations with the tables of Partition.
	Generated, Expanded uint64
	// PeakFrontier is the greatest number of nodes that waited at once.
	PeakFrontier uint64
	// Iterations has an entry for each bound of an iterative algorithm.
	Iterations []Iteration
	// Elapsed leaves out the time spent loading or building tables.
	Elapsed time.Duration
}

// Running returns the work that no iteration has yet.
func (r *Result) Running(bound int) Iteration {
	running := Iteration{Bound: bound, Generated: r.Generated, Expanded: r.Expanded}
	for _, done := range r.Iterations {
		running.Generated -= done.Generated
		running.Expanded -= done.Expanded
	}
	return running
}

// EndIteration records that work.
func (r *Result) EndIteration(bound int) Iteration {
	done := r.Running(bound)
	r.Iterations = append(r.Iterations, done)
	return done
}

// Improvement is an answer that is better than all before it, and what was known when it came.
type Improvement struct {
	Moves      puzzle.Path
	LowerBound int
	Generated  uint64
	Elapsed    time.Duration
}

// Iteration is the work done under one bound.
type Iteration struct {
	Bound               int
	Generated, Expanded uint64
}

// Progress describes a search that is still running.
type Progress struct {
	// Bound is the lower bound proven so far, in units of which Scale make a cost of 1.
	Bound, Scale int
	Generated    uint64
	Elapsed      time.Duration
	// Remaining estimates the time left in this iteration, and RemainingInAll in the whole search. Each is 0 if unknown.
	Remaining, RemainingInAll time.Duration
}

// Forecast says how much work it will take to solve a board and to prove the answer optimal.
type Forecast struct {
	// LowerBound is proven, and Length is that of the shortest solution found.
	LowerBound, Length int
	// Nodes counts those generated. Seconds leaves out the loading of tables.
	Nodes, Seconds Range
	// Partition names the tables.
	Partition string
}

// Range is an estimate, and the limits within which the truth is likely to lie.
type Range struct {
	Expected, Low, High float64
}

// Expansion is one step of a search, as Options.Observe sees it.
type Expansion struct {
	Node Node
	// Children are the nodes generated from it, in the order tried.
	Children []Node
	// Iteration counts from 0. Each iteration starts a new tree.
	Iteration int
}

// Node is a node of the search tree.
type Node struct {
	// ID is unique within an iteration. The start has ID 0.
	ID    int
	Board puzzle.Board
	// Move led here from the parent. It means nothing at the start.
	Move puzzle.Move
	G, H int
	// Fate says what became of a child.
	Fate Fate
}

// Fate is what a search does with a child that it has generated.
type Fate string

// The fates of a child.
const (
	Opened    Fate = "open"      // it waits to be expanded, replacing any earlier node of its board
	Duplicate Fate = "duplicate" // its board is already known, so it is dropped
	CutOff    Fate = "cut-off"   // it lies beyond the bound or the depth limit
)
