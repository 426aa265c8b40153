package search

import (
	"errors"
	"slices"
	"testing"
	"time"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func TestBestMovesAgreeWithBFS(t *testing.T) {
	solver := newQuickSolver(t)
	for _, goal := range []puzzle.Board{testutil.Goal(t, "last", 2, 2), testutil.Goal(t, "first", 2, 3), testutil.Goal(t, "snail", 4, 2)} {
		space := testutil.Space(goal)
		lengths := map[string]int{}
		for _, known := range space {
			lengths[known.Board.String()] = known.Length
		}
		for i := 0; i < len(space); i += 1 + len(space)/amount(40, 200) {
			known := space[i]
			var want []puzzle.Move
			for m := puzzle.Up; m <= puzzle.Down; m++ {
				if next, err := known.Board.Apply(m); err == nil && lengths[next.String()] < known.Length {
					want = append(want, m)
				}
			}
			for _, algorithm := range []Algorithm{IDA, Quick} {
				got, result, err := solver.BestMoves(t.Context(), known.Board, goal, Options{Algorithm: algorithm, Limits: Limits{Timeout: time.Hour}})
				if err != nil || result.Status != StatusSolved || len(result.Moves) != known.Length || !slices.Equal(got, want) {
					t.Fatalf("%s on %v: %v, not %v, with %+v and error %v", algorithm, known.Board, got, want, result, err)
				}
			}
		}
	}
}

func TestBestMovesClaimNothingUnproven(t *testing.T) {
	solver, goal := newQuickSolver(t), testutil.Goal(t, "last", 3, 3)
	board := testutil.Square(t, 8, 6, 7, 2, 5, 4, 3, 0, 1)
	if _, _, err := solver.BestMoves(t.Context(), board, goal, Options{Algorithm: Greedy}); !errors.Is(err, ErrInvalid) {
		t.Errorf("greedy gave the error %v", err)
	}
	// These nodes solve the board, and leave none for its neighbours.
	options := Options{Algorithm: PlainIDA, Heuristic: Manhattan}
	alone, err := solver.Solve(t.Context(), board, goal, options)
	if err != nil {
		t.Fatal(err)
	}
	options.Limits.MaxNodes = alone.Generated + 10
	if moves, result, err := solver.BestMoves(t.Context(), board, goal, options); err != nil || result.Status != StatusLimit || len(moves) > 1 {
		t.Errorf("%v with %+v and error %v", moves, result, err)
	}
}
