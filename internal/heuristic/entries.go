package heuristic

import (
	"slices"

	"taquin/puzzle"
)

// Entry describes a heuristic. Help, the page and the studies read it.
type Entry struct {
	// Name is what users type, and Title what a menu or a report shows.
	Name, Title string
	// Admissible says that it never exceeds the true distance. The built-in ones
	// that are admissible are consistent too, but for classic tables and dual lookups.
	Admissible bool
	// New makes it for the usual rules. It is nil for [PDB], whose tables have to be loaded, and for a [Batch].
	New func(goal puzzle.Board) (Evaluator, error)
	// moves is set if it is a sum over the tiles, and so takes any rules.
	moves tileMoves
}

// The heuristics that other code knows by name.
const (
	PDB           = "pdb"
	ManhattanName = "manhattan"
	None          = "none"
)

// Entries lists the built-in heuristics, the default first.
func Entries() []Entry { return slices.Clone(entries) }

var entries = []Entry{
	{PDB, "Pattern databases", true, nil, nil},
	{"misplaced", "Misplaced tiles", true, always(oneMove.sum), oneMove},
	{"gaschnig", "Gaschnig's heuristic", true, always(Gaschnig), nil},
	{"euclidean", "Euclidean distance", true, always(Euclidean), nil},
	{ManhattanName, "Manhattan distance", true, always(Manhattan), everyStep},
	{"linear-conflict", "Linear conflict", true, always(LinearConflict), nil},
	{"walking-distance", "Walking distance", true, WalkingDistance, nil},
	{"nilsson", "Nilsson's sequence score", false, always(Nilsson), nil},
	{None, "None", true, always(noMoves.sum), noMoves},
}

// Names lists the names of [Entries].
func Names() []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names
}

// Only returns the spec of one of [Names].
func Only(name string) Spec { return Spec{{Entry: entries[slices.Index(Names(), name)]}} }

// always suits a heuristic that takes every goal.
func always(build func(puzzle.Board) Evaluator) func(puzzle.Board) (Evaluator, error) {
	return func(goal puzzle.Board) (Evaluator, error) { return build(goal), nil }
}
