// Package catalog lists the algorithms. A new one is a file in package classic, and a line here.
package catalog

import (
	"cmp"

	"taquin/internal/engine"
	"taquin/internal/engine/classic"
	"taquin/internal/engine/colourida"
	"taquin/internal/engine/ida"
	"taquin/internal/engine/quick"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
)

// Algorithms lists the entries, the default first.
func Algorithms() []*engine.Algorithm {
	return []*engine.Algorithm{
		&classic.IDA,
		&classic.PlainIDA,
		&classic.ARA,
		&classic.BAE,
		&classic.MM,
		&classic.RBFS,
		&classic.AStar,
		&classic.BFS,
		&classic.DFS,
		&classic.UniformCost,
		&classic.IterativeDeepening,
		&classic.Bidirectional,
		&classic.Greedy,
		&classic.LocalBestFirst,
		&classic.Beam,
		&quick.Entry,
	}
}

// Find returns the entry of a name, or nil. The empty name gives the default.
func Find[Name ~string](name Name) *engine.Algorithm {
	for _, a := range Algorithms() {
		if a.Name == cmp.Or(string(name), classic.IDA.Name) {
			return a
		}
	}
	return nil
}

// Names lists the algorithms that take all of some settings.
func Names[Name ~string](taking engine.Setting) (names []Name) {
	for _, a := range Algorithms() {
		if a.Takes.Has(taking) {
			names = append(names, Name(a.Name))
		}
	}
	return names
}

// Request is the part of a user's request that decides which settings matter.
type Request struct {
	Algorithm *engine.Algorithm
	Heuristic heuristic.Spec
	Weighted  bool
	Observed  bool
	// Listing says that all optimal solutions are wanted.
	Listing bool
	Rules   rules.Kind
}

// Engine returns the entry that does the work: a tuned IDA* where one serves, and otherwise the algorithm's own.
func (r Request) Engine() *engine.Algorithm {
	onTablesAlone := r.Algorithm == &classic.IDA && r.Heuristic.Is(heuristic.PDB) && !r.Weighted && !r.Observed
	switch {
	case onTablesAlone && r.Rules == 0:
		return &ida.Entry
	case onTablesAlone && !r.Listing:
		return &colourida.Entry
	}
	return r.Algorithm
}

// Takes returns the settings that have an effect.
func (r Request) Takes() engine.Setting {
	takes := r.Engine().Takes
	if takes.Has(engine.Heuristic) && !r.Heuristic.UsesTables() {
		takes &^= engine.Partition | engine.Mirror
	}
	if r.Rules&^rules.Slides != 0 {
		takes |= engine.Memory // it remembers boards, or goes on as A* if it circles
	}
	return takes
}
