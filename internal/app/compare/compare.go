// Package compare runs algorithms and heuristics side by side on one board.
package compare

import (
	"context"
	"errors"
	"slices"
	"time"

	"taquin/internal/app/report"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/internal/stats"
	"taquin/puzzle"
	"taquin/search"
)

// DefaultLimits hold for each search, so that a comparison always ends soon.
func DefaultLimits() search.Limits {
	return search.Limits{Timeout: time.Second, MaxMemory: 500e6}
}

// Entrant is one way to search. Heuristic is empty if the algorithm takes none.
type Entrant struct {
	Algorithm search.Algorithm
	Heuristic search.Heuristic
}

// Entrants pairs each algorithm with each heuristic. An empty list stands for
// all, the supplied heuristics included. If both are empty, it gives every
// algorithm once and A* with every heuristic.
func Entrants(algorithms []search.Algorithm, heuristics []search.Heuristic, supplied ...search.BatchHeuristic) []Entrant {
	brief := len(algorithms)+len(heuristics) == 0
	if len(algorithms) == 0 {
		algorithms = teachingOrder()
	}
	if len(heuristics) == 0 {
		// The tables, which are the strongest, go last.
		heuristics = slices.DeleteFunc(search.Heuristics(), func(h search.Heuristic) bool { return h == search.PDB || h == search.NoHeuristic })
		heuristics = append(heuristics, search.PDB)
		for _, h := range supplied {
			heuristics = append(heuristics, search.Heuristic(h.Name))
		}
	}
	var entrants []Entrant
	for _, algorithm := range algorithms {
		paired := heuristics
		entry := catalog.Find(algorithm)
		switch {
		case entry != nil && !entry.Takes.Has(engine.Heuristic):
			paired = []search.Heuristic{""}
		case brief && algorithm == search.IDA:
			paired = []search.Heuristic{search.PDB}
		case brief && algorithm != search.AStar:
			paired = []search.Heuristic{search.Manhattan}
		}
		for _, heuristic := range paired {
			entrants = append(entrants, Entrant{algorithm, heuristic})
		}
	}
	return entrants
}

// Taking leaves out the entrants that would refuse some rules.
func Taking(kind rules.Kind, entrants []Entrant) []Entrant {
	return slices.DeleteFunc(entrants, func(e Entrant) bool {
		spec, _ := heuristic.Parser{}.Parse(string(e.Heuristic))
		entry := catalog.Find(e.Algorithm)
		return kind != 0 && (entry != nil && entry.Refused(kind) != 0 || spec.CheckRules(kind) != nil)
	})
}

// teachingOrder lists the algorithms as a course meets them: the uninformed, the
// greedy, the optimal up to the default, and the quick answer.
func teachingOrder() []search.Algorithm {
	var uninformed, greedy, optimal, others []search.Algorithm
	for _, entry := range catalog.Algorithms() {
		name := search.Algorithm(entry.Name)
		switch {
		case entry.Anytime:
			others = append(others, name)
		case !entry.Takes.Has(engine.Heuristic):
			uninformed = append(uninformed, name)
		case !entry.Optimal:
			greedy = append(greedy, name)
		default:
			optimal = slices.Insert(optimal, 0, name)
		}
	}
	return slices.Concat(uninformed, greedy, optimal, others)
}

// Row is how one entrant did. Its status is report.StatusInvalid if it does not suit the board.
type Row struct {
	Entrant
	search.Result
	// Rules are the ways in which the rules differed from the usual ones.
	Rules rules.Kind
}

// Run runs the entrants one after another, so that their times can be compared,
// each with the given options. It calls finished, if set, after each. With an
// error it returns the rows so far.
func Run(ctx context.Context, solver *search.Solver, board, goal puzzle.Board, options search.Options, entrants []Entrant, finished func(Row)) ([]Row, error) {
	var rows []Row
	for _, entrant := range entrants {
		result, err := solver.Solve(ctx, board, goal, entrant.Options(options))
		if errors.Is(err, search.ErrInvalid) {
			result = search.Result{Status: report.StatusInvalid, Message: err.Error()}
		} else if err != nil {
			return rows, err
		}
		rows = append(rows, Row{entrant, result, rules.KindOf(options.Rules)})
		if finished != nil {
			finished(rows[len(rows)-1])
		}
	}
	return rows, nil
}

// Options leaves out what the entrant has no use for.
func (e Entrant) Options(o search.Options) search.Options {
	o.Algorithm, o.Heuristic = e.Algorithm, e.Heuristic
	if e.Heuristic == "" {
		o.Partition = ""
	}
	entry := catalog.Find(e.Algorithm)
	if entry != nil && !entry.Takes.Has(engine.Weight) {
		o.Weight = 0
	}
	return o
}

// Branching returns the effective branching factor, or 0 where that means nothing.
func (r Row) Branching() float64 {
	if r.Status != search.StatusSolved || len(r.Moves) == 0 || catalog.Find(r.Algorithm).Anytime {
		return 0
	}
	depth := len(r.Moves)
	if r.Rules&rules.Slides != 0 {
		depth = r.Cost
	}
	return stats.Branching(float64(r.Generated), float64(depth))
}
