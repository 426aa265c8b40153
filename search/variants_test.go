package search_test

import (
	"context"
	"hash/crc32"
	"math/rand/v2"
	"reflect"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

var variants = []search.Heuristic{
	"pdb:1..4/5..8:dual", "pdb:1..4/5..8:min:no-mirror:dual", "pdb:1..5:compress-2", "pdb:dual:1..4/5..8+1,4,7/2,5,8:compress-7", "pdb:compress-3",
}

func variantSolver(t *testing.T) *search.Solver {
	return search.NewSolver(search.Config{Threads: 1, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
}

func valueOf(t *testing.T, solver *search.Solver, board, goal puzzle.Board, heuristic search.Heuristic) int {
	t.Helper()
	value, _, err := solver.Estimate(t.Context(), board, goal, search.Options{Heuristic: heuristic})
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestCompressedAndDualValuesAreAdmissibleAndTheirSearchesOptimal(t *testing.T) {
	valueEvery, searchEvery := 499, 20011
	if testutil.All() {
		valueEvery, searchEvery = 1, 499
	}
	solver := variantSolver(t)
	goals := []puzzle.Board{testutil.Goal(t, "last", 3, 3), testutil.Goal(t, "snail", 3, 3), testutil.Square(t, 4, 0, 7, 1, 8, 2, 6, 3, 5)}
	if !testutil.All() {
		goals = goals[:1]
	}
	for _, goal := range goals {
		for i, instance := range testutil.Space(goal) {
			for _, heuristic := range variants {
				if i%valueEvery == 0 && valueOf(t, solver, instance.Board, goal, heuristic) > instance.Length {
					t.Fatalf("%s overestimates %v for %v", heuristic, instance.Board, goal)
				}
				if i%searchEvery != 0 {
					continue
				}
				for _, options := range []search.Options{{}, {Algorithm: search.PlainIDA}, {Algorithm: search.AStar}, {Algorithm: search.AStar, Batch: 5}, {Algorithm: "mm"}} {
					for _, options.Heuristic = range []search.Heuristic{heuristic, heuristic + ":bpmx"} {
						if options.Algorithm == "mm" && options.Heuristic != heuristic {
							continue
						}
						result, err := solver.Solve(t.Context(), instance.Board, goal, options)
						if err != nil || !result.Optimal || result.Cost != instance.Length {
							t.Fatalf("%v with %+v: got %+v (%v), want %d moves", instance.Board, options, result, err, instance.Length)
						}
					}
				}
			}
		}
		valueEvery = max(valueEvery, 11)
	}
}

func TestDualLookupsOnOblongBoards(t *testing.T) {
	solver := variantSolver(t)
	for _, goal := range []puzzle.Board{testutil.Goal(t, "first", 3, 2), testutil.Goal(t, "snail", 2, 3), testutil.Goal(t, "last", 2, 2)} {
		for _, instance := range testutil.Space(goal) {
			for _, heuristic := range []search.Heuristic{"pdb:1,2:dual", "pdb:1..3:dual:compress-2"} {
				if value := valueOf(t, solver, instance.Board, goal, heuristic); value > instance.Length || value < valueOf(t, solver, instance.Board, goal, search.Manhattan) {
					t.Fatalf("%s gives %v the value %d, and its length is %d", heuristic, instance.Board, value, instance.Length)
				}
			}
		}
	}
}

// With the blank at home, the reversed problem is that of the goal's board under the same tables.
func TestTheDualValueIsThatOfTheReversedProblem(t *testing.T) {
	solver, goal, gains := variantSolver(t), testutil.Goal(t, "first", 3, 3), 0
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		board := puzzle.Random(goal, rng)
		plain, dual := valueOf(t, solver, board, goal, "pdb:1..4/5..8:min"), valueOf(t, solver, board, goal, "pdb:1..4/5..8:min:dual")
		if whole := valueOf(t, solver, board, goal, "pdb:1..4/5..8:compress-1"); whole != plain {
			t.Fatalf("%v: compress-1 gives %d, and the whole table %d", board, whole, plain)
		}
		if board.Blank() != 0 {
			gains += min(dual-plain, 1)
			continue
		}
		inverse := testutil.Square(t, board.Positions()...)
		if want := max(plain, valueOf(t, solver, inverse, goal, "pdb:1..4/5..8:min")); dual != want {
			t.Fatalf("%v has the value %d, want %d", board, dual, want)
		}
	}
	if gains < 100 {
		t.Errorf("with the blank elsewhere, only %d boards gain", gains)
	}
}

func TestPathmaxSavesNodesWithAnyInconsistentHeuristic(t *testing.T) {
	solver, goal := variantSolver(t), testutil.Goal(t, "last", 3, 3)
	lengths := map[string]int{}
	for _, instance := range testutil.Space(goal) {
		lengths[string(grid.Tiles(instance.Board))] = instance.Length
	}
	// It knows the truth of a third of the boards, and half of it for the others.
	patchy := func(tiles []uint8) int {
		return lengths[string(tiles)] / int(1+min(crc32.ChecksumIEEE(tiles)%3, 1))
	}
	supplied := []search.BatchHeuristic{{Name: "net", Estimate: func(_ context.Context, _ puzzle.Board, boards [][]uint8, values []float64) error {
		for i, tiles := range boards {
			values[i] = max(float64(patchy(tiles))-0.25, 0)
		}
		return nil
	}}}
	for _, algorithm := range []search.Algorithm{search.PlainIDA, search.AStar} {
		for name, pair := range map[string][2]search.Options{
			"dual":     {{Heuristic: "pdb:1..4/5..8:min:dual"}, {Heuristic: "pdb:1..4/5..8:min:dual:bpmx"}},
			"external": {{Heuristic: "net", Supplied: supplied}, {Heuristic: "net:bpmx", Supplied: supplied}},
			"custom":   {{Custom: &search.CustomHeuristic{Estimate: patchy}}, {Custom: &search.CustomHeuristic{Estimate: patchy, Pathmax: true}}},
		} {
			var nodes [2]uint64
			for i, options := range pair {
				options.Algorithm = algorithm
				rng := rand.New(rand.NewPCG(3, 4))
				for range 40 {
					board := puzzle.Random(goal, rng)
					result, err := solver.Solve(t.Context(), board, goal, options)
					if err != nil || result.Cost != lengths[string(grid.Tiles(board))] {
						t.Fatalf("%s, %s, %v: got %+v (%v)", algorithm, name, board, result, err)
					}
					nodes[i] += result.Generated
				}
			}
			if nodes[1] >= nodes[0] {
				t.Errorf("%s with %s: %d nodes with pathmax, and %d without", algorithm, name, nodes[1], nodes[0])
			}
		}
	}
}

func TestPathmaxKeepsEveryOptimalSolution(t *testing.T) {
	solver, goal, board := variantSolver(t), testutil.Goal(t, "last", 3, 3), testutil.Square(t, 8, 6, 7, 2, 5, 4, 3, 0, 1)
	want, err := solver.Solve(t.Context(), board, goal, search.Options{Heuristic: search.Manhattan, MaxSolutions: 100})
	got, otherErr := solver.Solve(t.Context(), board, goal, search.Options{Heuristic: "pdb:1..4/5..8:compress-2:dual:bpmx", MaxSolutions: 100})
	if err != nil || otherErr != nil || len(want.Solutions) != 40 || !reflect.DeepEqual(got.Solutions, want.Solutions) {
		t.Errorf("%d solutions, want %d (%v, %v)", len(got.Solutions), len(want.Solutions), otherErr, err)
	}
}
