package search

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/heuristic"
	"taquin/pdb"
	"taquin/puzzle"
)

var everyBoard = flag.Bool("every-board", false, "hold the optimal algorithms to BFS on every board of up to 8 cells, and on more of 9")

func TestOptimalAlgorithmsAgreeWithBFS(t *testing.T) {
	solver := NewSolver(Config{Threads: 1, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
	rng, heuristics := rand.New(rand.NewPCG(21, 22)), []Heuristic{Manhattan, PDB, LinearConflict, PDB, "gaschnig+walking-distance"}
	for _, size := range sample([][2]int{{2, 2}, {3, 2}, {2, 3}, {4, 2}, {2, 4}, {3, 3}}, 4) {
		last := testutil.Goal(t, "last", size[0], size[1])
		for _, goal := range []puzzle.Board{last, testutil.Goal(t, "snail", size[0], size[1]), puzzle.Random(last, rng)} {
			space := testutil.Space(goal)
			stride := 1 + len(space)/25
			if *everyBoard {
				stride = 1 + len(space)/100_000*60
			}
			for i := len(space) - 1; i >= 0; i -= stride {
				for _, entry := range catalog.Algorithms() {
					// The others are held to it elsewhere, on boards near enough for them.
					if !entry.Optimal || entry.Takes.Has(engine.Trace) {
						continue
					}
					options := Options{Algorithm: Algorithm(entry.Name), Heuristic: heuristics[rng.IntN(len(heuristics))]}
					if r := baseline(t, solver, space[i].Board, goal, options); !r.Optimal || len(r.Moves) != space[i].Length || r.LowerBound != len(r.Moves) {
						t.Fatalf("%s with %s: %v to %v takes %d moves, but got %+v", entry.Name, options.Heuristic, space[i].Board, goal, space[i].Length, r)
					}
				}
			}
		}
	}
}

func TestEveryHeuristicServesEveryAlgorithm(t *testing.T) {
	solver := NewSolver(Config{Threads: 1, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
	board, goal := digitBoard(t, "513408762"), testutil.Goal(t, "last", 3, 3)
	want := len(baseline(t, solver, board, goal, Options{Algorithm: BFS}).Moves)
	for _, algorithm := range catalog.Names[Algorithm](engine.Heuristic) {
		for _, h := range heuristic.Entries() {
			r := baseline(t, solver, board, goal, Options{Algorithm: algorithm, Heuristic: Heuristic(h.Name)})
			if r.Status != StatusSolved || r.LowerBound > want || r.Optimal && !h.Admissible || findsOptimum(algorithm) && h.Admissible && len(r.Moves) != want {
				t.Errorf("%s with %s: %+v", algorithm, h.Name, r)
			}
		}
	}
}

func TestBAERefusesInconsistentHeuristics(t *testing.T) {
	board, goal := digitBoard(t, "867254301"), testutil.Goal(t, "last", 3, 3)
	for name, options := range map[string]Options{"pdb:min": {Kind: pdb.Classic}, "test": {Custom: erratic(goal)}} {
		options.Algorithm = "bae"
		if _, err := NewSolver(Config{}).Solve(t.Context(), board, goal, options); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives the error %v", name, err)
		}
	}
}

func TestARAReportsEachBetterAnswer(t *testing.T) {
	solver, goal := NewSolver(Config{}), testutil.Goal(t, "first", 4, 4)
	board := testutil.Square(t, 14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15)
	length := len(baseline(t, solver, board, goal, Options{Algorithm: PlainIDA}).Moves)
	var told []Improvement
	options := Options{Algorithm: ARA, Weight: 5, Improved: func(i Improvement) { told = append(told, i) }}
	r := baseline(t, solver, board, goal, options)
	if !r.Optimal || len(told) < 3 || !reflect.DeepEqual(told, r.Improvements) || len(told[len(told)-1].Moves) != length {
		t.Fatalf("got %+v, having been told %+v", r, told)
	}
	for i, now := range told {
		if before := told[max(i-1, 0)]; now.LowerBound > length || len(now.Moves) > 5*now.LowerBound || now.LowerBound < before.LowerBound || i > 0 && len(now.Moves) >= len(before.Moves) {
			t.Errorf("%+v follows %+v", now, before)
		}
	}

	options.Limits.MaxNodes = r.Improvements[1].Generated + 4
	if cut := baseline(t, solver, board, goal, options); cut.Status != StatusLimit || cut.Optimal || len(cut.Moves) != len(r.Improvements[1].Moves) {
		t.Errorf("at a limit: %+v", cut)
	}
}

func TestBeamKeepsToItsWidth(t *testing.T) {
	solver, board, goal := NewSolver(Config{}), digitBoard(t, "867254301"), testutil.Goal(t, "last", 3, 3)
	for _, width := range []int{10, 100, 200_000} {
		r := baseline(t, solver, board, goal, Options{Algorithm: Beam, Width: width})
		if r.Status != StatusSolved || r.Expanded > uint64(width*len(r.Moves)) || width > 181440 && len(r.Moves) != 31 {
			t.Errorf("width %d: %+v", width, r)
		}
	}
	r := baseline(t, solver, board, goal, Options{Algorithm: Beam, Width: 1, Limits: Limits{MaxDepth: 31}})
	if r.Status != StatusLimit || !strings.Contains(r.Message, "width 1") || r.LowerBound > 31 {
		t.Errorf("a beam that dies out gives %+v", r)
	}
}

// withModel returns options whose heuristic is the Manhattan distance times a factor.
// It notes the size of each call.
func withModel(o Options, factor float64, admissible bool, calls *[]int) Options {
	estimate := func(_ context.Context, goal puzzle.Board, boards [][]uint8, values []float64) error {
		*calls = append(*calls, len(boards))
		manhattan := heuristic.Manhattan(goal)
		for i, tiles := range boards {
			values[i] = factor * float64(manhattan.Evaluate(tiles, nil))
		}
		return nil
	}
	o.Heuristic, o.Supplied = "model", []BatchHeuristic{{Name: "model", Estimate: estimate, Admissible: admissible}}
	return o
}

func TestFractionsKeepTheirOrder(t *testing.T) {
	solver, board, goal := NewSolver(Config{}), digitBoard(t, "867254301"), testutil.Goal(t, "last", 3, 3)
	// Every value is below 1, so rounding would lose all.
	const factor = 1.0 / 32
	for _, c := range []struct{ whole, fraction Options }{
		{Options{Algorithm: Greedy}, Options{Algorithm: Greedy}},
		{Options{Algorithm: LocalBestFirst}, Options{Algorithm: LocalBestFirst}},
		{Options{Algorithm: Beam, Width: 20}, Options{Algorithm: Beam, Width: 20, Batch: 7}},
		{Options{Algorithm: AStar, Weight: 2}, Options{Algorithm: AStar, Weight: 2 / factor}},
	} {
		want := baseline(t, solver, board, goal, c.whole)
		for _, admissible := range []bool{false, true} {
			got := baseline(t, solver, board, goal, withModel(c.fraction, factor, admissible, new([]int)))
			if got.Generated != want.Generated || !slices.Equal(got.Moves, want.Moves) {
				t.Errorf("%s: got %+v, want %+v", c.whole.Algorithm, got, want)
			}
		}
	}
	// An admissible fraction is rounded up, which here gives the Manhattan distance back.
	for _, algorithm := range []Algorithm{AStar, PlainIDA, "rbfs"} {
		want := baseline(t, solver, board, goal, Options{Algorithm: algorithm})
		if got := baseline(t, solver, board, goal, withModel(Options{Algorithm: algorithm}, 0.99, true, new([]int))); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", algorithm, got, want)
		}
	}
}

func TestBatchesSaveCalls(t *testing.T) {
	solver, board, goal := NewSolver(Config{}), digitBoard(t, "867254301"), testutil.Goal(t, "last", 3, 3)
	for _, algorithm := range catalog.Names[Algorithm](engine.Batch) {
		for _, admissible := range []bool{false, true} {
			var calls []int
			r := baseline(t, solver, board, goal, withModel(Options{Algorithm: algorithm, Batch: 50}, 1, admissible, &calls))
			if slices.Max(calls) > 3*50 || uint64(len(calls)) > r.Expanded/25 || r.Optimal != (admissible && algorithm == AStar) {
				t.Errorf("%s: %+v, with calls of %v boards", algorithm, r, calls)
			}
		}
	}
}

func TestEachAlgorithmHonoursOtherRulesOrRefusesThem(t *testing.T) {
	solver, goal, rng := NewSolver(Config{}), testutil.Goal(t, "last", 3, 2), rand.New(rand.NewPCG(23, 24))
	for _, rules := range []puzzle.Rules{
		{Metric: puzzle.MultiTile}, {Cost: "heavy"}, {Cost: "inverse"}, {Open: []int{3, 4, 5}}, {Metric: puzzle.MultiTile, Labels: []int{1, 1, 2, 2, 3}},
	} {
		for range 15 {
			board := puzzle.Random(goal, rng)
			want, _ := solver.Solve(t.Context(), board, goal, Options{Algorithm: UniformCost, Rules: rules})
			for _, entry := range catalog.Algorithms() {
				r, err := solver.Solve(t.Context(), board, goal, Options{Algorithm: Algorithm(entry.Name), Heuristic: Manhattan, Rules: rules, Width: 30})
				if entry.Refused(kindOf(rules)) != 0 {
					if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "algorithm "+entry.Name) {
						t.Fatalf("%s under %+v gives the error %v", entry.Name, rules, err)
					}
					continue
				}
				mustProve := entry.Optimal && entry.Takes.Has(engine.Heuristic)
				if err != nil || r.Status != StatusSolved || r.LowerBound > want.Cost || r.Optimal && r.Cost != want.Cost || mustProve && !r.Optimal {
					t.Fatalf("%s under %+v: %v costs %d, but got %+v (%v)", entry.Name, rules, board, want.Cost, r, err)
				}
			}
		}
	}
}
