package search

import (
	"errors"
	"math/rand/v2"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func TestAForecastIsNearTheSearch(t *testing.T) {
	goal, rng := testutil.Goal(t, "last", 4, 4), rand.New(rand.NewPCG(31, 32))
	solver, options := NewSolver(Config{Tables: testTables}), Options{Partition: "5-5-5"}
	solver.openingNodes = 4000
	near, estimated := 0, 0
	for estimated < 10 {
		board := puzzle.Random(goal, rng)
		f, err := solver.Forecast(t.Context(), board, goal, options)
		if err != nil {
			t.Fatal(err)
		}
		r := mustSolve(t, solver, board, goal, options)
		if f.LowerBound > len(r.Moves) || f.Length < len(r.Moves) || f.Nodes.Low > f.Nodes.Expected || f.Nodes.Expected > f.Nodes.High || f.Seconds.High < f.Seconds.Low {
			t.Fatalf("%v needs %d moves, but the forecast is %+v", board, len(r.Moves), f)
		}
		ratio := f.Nodes.Expected / float64(r.Generated)
		if f.Nodes.Low == f.Nodes.High {
			if f.Length != len(r.Moves) || f.LowerBound != f.Length {
				t.Errorf("%v needs %d moves, but the forecast is sure of %+v", board, len(r.Moves), f)
			}
			continue
		}
		if estimated++; ratio > 1./4 && ratio < 4 {
			near++
		}
	}
	if near < 7 {
		t.Errorf("only %d of 10 forecasts are within a factor of 4", near)
	}
}

func TestAForecastIsOfTheDefaultSearch(t *testing.T) {
	goal := testutil.Goal(t, "last", 3, 3)
	for _, options := range []Options{{Algorithm: Quick}, {Algorithm: AStar}, {Heuristic: Manhattan}, {Weight: 2}, {Rules: puzzle.Rules{Lock: []int{1}}}} {
		if _, err := NewSolver(Config{Tables: testTables}).Forecast(t.Context(), goal, goal, options); !errors.Is(err, ErrInvalid) {
			t.Errorf("%+v: got %v", options, err)
		}
	}
}
