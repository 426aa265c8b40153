package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func TestACutListIsTheStartOfTheWhole(t *testing.T) {
	solver, goal, rng := NewSolver(Config{Tables: testTables}), testutil.Goal(t, "last", 3, 3), rand.New(rand.NewPCG(21, 0))
	order, cuts := puzzle.Path{puzzle.Down, puzzle.Left, puzzle.Right, puzzle.Up}, 0
	for range 40 {
		board := puzzle.Random(goal, rng)
		whole, err := solver.Solve(t.Context(), board, goal, Options{Algorithm: "ida-plain", Heuristic: "linear-conflict", Order: order, MaxSolutions: 1000})
		if err != nil {
			t.Fatal(err)
		}
		for limit := 1; limit <= min(len(whole.Solutions), 5); limit++ {
			got, err := solver.Solve(t.Context(), board, goal, Options{Order: order, MaxSolutions: limit})
			isCut := limit < len(whole.Solutions)
			if err != nil || !slices.EqualFunc(got.Solutions, whole.Solutions[:limit], slices.Equal) || (got.Message != "") != isCut {
				t.Errorf("%v gives %v (%q, %v), want the first %d of %v", board, got.Solutions, got.Message, err, limit, whole.Solutions)
			}
			if isCut {
				cuts++
			}
		}
	}
	if cuts < 20 {
		t.Errorf("only %d lists were cut", cuts)
	}
}
