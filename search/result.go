package search

import "taquin/internal/engine"

// Result is the outcome of one search. Every path in it has been replayed. Its chief fields are:
//
//	Status     Status
//	Message    string      // explains an unsolvable board or a limit
//	Moves      puzzle.Path // nil if none were found; with StatusLimit perhaps not optimal
//	Cost       int         // of Moves, in units of which Scale make 1
//	Optimal    bool        // no cheaper solution exists, by proof
//	LowerBound int
//	Generated  uint64      // nodes
//	Elapsed    time.Duration
//
// "go doc taquin/internal/engine Result" has them all, and likewise those of the types below.
type Result = engine.Result

type (
	// Status says how a search ended.
	Status = engine.Status
	// Improvement is an answer that is better than all before it, and what was known when it came.
	Improvement = engine.Improvement
	// Iteration is the work done under one bound.
	Iteration = engine.Iteration
	// Progress describes a search that is still running.
	Progress = engine.Progress
	// Expansion is one step of a search, as Options.Observe sees it: a Node and its Children.
	Expansion = engine.Expansion
	// Node is a node of the search tree.
	Node = engine.Node
	// Fate is what a search does with a child that it has generated.
	Fate = engine.Fate
)

// The ways in which a search ends.
const (
	StatusSolved     = engine.StatusSolved
	StatusUnsolvable = engine.StatusUnsolvable
	StatusLimit      = engine.StatusLimit
)

// The fates of a child.
const (
	FateOpen      = engine.Opened
	FateDuplicate = engine.Duplicate
	FateCutOff    = engine.CutOff
)
