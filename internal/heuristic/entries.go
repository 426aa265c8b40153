package heuristic

import (
	"slices"

	"taquin/puzzle"
)

// Entry describes a built-in heuristic. Help, the page and the studies read it.
type Entry struct {
	// Name is what users type, and Title what a menu shows.
	Name, Title string
	// Admissible says that it never exceeds the true distance. Those that
	// are admissible are consistent too, but for classic tables.
	Admissible bool
	// New is nil for [PDB], whose tables have to be loaded.
	New func(goal puzzle.Board) (Evaluator, error)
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
	{PDB, "Pattern databases", true, nil},
	{"misplaced", "Misplaced tiles", true, always(Misplaced)},
	{"gaschnig", "Gaschnig's heuristic", true, always(Gaschnig)},
	{"euclidean", "Euclidean distance", true, always(Euclidean)},
	{ManhattanName, "Manhattan distance", true, always(Manhattan)},
	{"linear-conflict", "Linear conflict", true, always(LinearConflict)},
	{"walking-distance", "Walking distance", true, WalkingDistance},
	{"nilsson", "Nilsson's sequence score", false, always(Nilsson)},
	{None, "None", true, always(func(puzzle.Board) Evaluator { return Zero() })},
}

// Find returns the entry of a name.
func Find(name string) (Entry, bool) {
	for _, entry := range entries {
		if entry.Name == name {
			return entry, true
		}
	}
	return Entry{}, false
}

// Names lists the names of [Entries].
func Names() (names []string) {
	for _, entry := range Entries() {
		names = append(names, entry.Name)
	}
	return names
}

// always suits a heuristic that takes every goal.
func always(build func(puzzle.Board) Evaluator) func(puzzle.Board) (Evaluator, error) {
	return func(goal puzzle.Board) (Evaluator, error) { return build(goal), nil }
}
