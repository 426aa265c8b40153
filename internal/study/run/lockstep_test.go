package run

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/heuristic"
	"taquin/puzzle"
	"taquin/search"
)

func TestAHeuristicInBatchesIsStudiedAsAnyOther(t *testing.T) {
	goal, broken := testutil.Goal(t, "last", 3, 2), errors.New("broken")
	manhattan := heuristic.Manhattan(goal)
	var calls, boards, failAt int
	estimate := func(_ context.Context, _ puzzle.Board, asked [][]uint8, values []float64) error {
		if calls, boards = calls+1, boards+len(asked); calls == failAt {
			return broken
		}
		for i, tiles := range asked {
			values[i] = 2*float64(manhattan.Evaluate(tiles, nil)) - 0.5
		}
		return nil
	}
	double := &search.CustomHeuristic{Name: "double", Estimate: func(tiles []uint8) int { return 2 * manhattan.Evaluate(tiles, nil) }}
	for _, config := range []Config{{Count: 30}, {All: true}} {
		config.Goal, config.Heuristics = goal, []Heuristic{
			{Options: search.Options{Custom: double}, Boards: 2},
			{Options: search.Options{Heuristic: "net+misplaced", Supplied: []search.BatchHeuristic{{Name: "net", Estimate: estimate}}}, Boards: 2},
		}
		calls, boards, failAt = 0, 0, 0
		found, err := Run(t.Context(), config)
		if err != nil {
			t.Fatal(err)
		}
		want, got := found.Rows[0], found.Rows[1]
		if !config.All {
			got.Prediction = want.Prediction // the samples differ in size
		}
		if got.Admissibility.Found == 0 || fmt.Sprint(got.H0, got.Generated, got.Admissibility.Found, got.Consistency.Found, got.Prediction) !=
			fmt.Sprint(want.H0, want.Generated, want.Admissibility.Found, want.Consistency.Found, want.Prediction) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if want.Calls != nil || got.Calls.Count == 0 || got.Calls.Boards < got.Calls.Count || boards < 8*calls {
			t.Errorf("%d calls for %d boards, of which the searches report %+v", calls, boards, got.Calls)
		}
		calls, failAt = 0, calls-3
		if _, err := Run(t.Context(), config); !errors.Is(err, broken) {
			t.Errorf("a failure gives the error %v", err)
		}
	}
}

func TestTwoHeuristicsInBatchesGetTheirOwnValues(t *testing.T) {
	constant := func(name string, value float64) search.BatchHeuristic {
		return search.BatchHeuristic{Name: name, Estimate: func(_ context.Context, _ puzzle.Board, _ [][]uint8, values []float64) error {
			for i := range values {
				values[i] = value
			}
			return nil
		}}
	}
	config := configOf(t, 2, 2, "none")
	config.All, config.Heuristics[0].Options = true, search.Options{Heuristic: "b+a", Supplied: []search.BatchHeuristic{constant("a", 1), constant("b", 2)}}
	if row := must(Run(t.Context(), config)).Rows[0]; row.MeanH0 != 2 || len(row.Digests) != 2 || row.Digests[0] == row.Digests[1] {
		t.Errorf("the mean h is %v, and the digests are %v", row.MeanH0, row.Digests)
	}
	config.Heuristics[0].Options.Supplied[0].Estimate = nil
	if _, err := Run(t.Context(), config); !errors.Is(err, search.ErrInvalid) {
		t.Errorf("a heuristic without Estimate gives the error %v", err)
	}
}
