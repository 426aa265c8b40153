package search

import (
	"reflect"
	"sync"
	"testing"

	"taquin/internal/dev/testutil"
)

func TestBaselinesShareOneSolver(t *testing.T) {
	solver, board, goal := NewSolver(Config{}), digitBoard(t, "867254301"), testutil.Goal(t, "last", 3, 3)
	var group sync.WaitGroup
	for _, name := range []Heuristic{Euclidean, WalkingDistance, LinearConflict, Misplaced} {
		options := Options{Algorithm: AStar, Heuristic: name}
		want := baseline(t, NewSolver(Config{}), board, goal, options)
		group.Go(func() {
			for range 2 {
				got, err := solver.Solve(t.Context(), board, goal, options)
				if got.Elapsed = 0; err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s: got %+v, want %+v; error %v", name, got, want, err)
				}
			}
		})
	}
	group.Wait()
}
