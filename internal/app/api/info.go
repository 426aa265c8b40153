package api

import (
	"cmp"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/heuristic"
	"taquin/internal/version"
	"taquin/puzzle"
	"taquin/search"
)

// Info is what a client needs to know before its first request.
type Info struct {
	Version    string             `json:"version"`
	Size       string             `json:"size"`
	Goal       string             `json:"goal"`
	Algorithms []search.Algorithm `json:"algorithms"`
	Informed   []search.Algorithm `json:"informed"`
	Heuristics []search.Heuristic `json:"heuristics"`
	Catalog    Catalog            `json:"catalog"`
	Timeout    float64            `json:"timeout"`
	Searches   int                `json:"max_searches"`
	Memory     int64              `json:"max_memory"`
}

// Catalog is what the page draws its menus from. The default is first in each list.
type Catalog struct {
	Algorithms []AlgorithmEntry `json:"algorithms"`
	Heuristics []Entry          `json:"heuristics"`
}

// Entry names an algorithm or a heuristic.
type Entry struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// AlgorithmEntry adds an algorithm's traits.
type AlgorithmEntry struct {
	Entry
	Optimal   bool `json:"optimal"`
	Informed  bool `json:"informed"`
	Weighted  bool `json:"weighted"`
	Traces    bool `json:"traces"`
	FallsBack bool `json:"falls_back"`
	// AnySize marks one that takes boards too large for tables, and uses all the time that it is given.
	AnySize bool `json:"any_size"`
	// TunedWith is the heuristic with which the tuned search runs in its place, unless it is traced.
	TunedWith search.Heuristic `json:"tuned_with,omitempty"`
}

var tunedWith = map[search.Algorithm]search.Heuristic{search.IDA: search.PDB}

// Info describes the service.
func (s *Service) Info() Info {
	goal, limits := s.config.Goal, s.config.Limits
	info := Info{
		Version: version.String(), Size: goal.Size().String(), Goal: cmp.Or(puzzle.GoalName(goal), goal.String()),
		Algorithms: search.Algorithms(), Informed: catalog.Names[search.Algorithm](engine.Heuristic), Heuristics: search.Heuristics(),
		Timeout: limits.Timeout.Seconds(), Searches: limits.Searches, Memory: limits.Memory,
	}
	for _, a := range catalog.Algorithms() {
		info.Catalog.Algorithms = append(info.Catalog.Algorithms, AlgorithmEntry{
			Entry: Entry{a.Name, a.Title}, Optimal: a.Optimal, AnySize: a.Anytime,
			Informed: a.Takes.Has(engine.Heuristic), Weighted: a.Takes.Has(engine.Weight),
			Traces: a.Takes.Has(engine.Trace), FallsBack: a.Takes.Has(engine.Fallback),
			TunedWith: tunedWith[search.Algorithm(a.Name)],
		})
	}
	for _, h := range heuristic.Entries() {
		info.Catalog.Heuristics = append(info.Catalog.Heuristics, Entry{h.Name, h.Title})
	}
	return info
}
