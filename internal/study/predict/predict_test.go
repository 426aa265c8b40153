package predict

import (
	"math"
	"math/rand/v2"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/internal/stats"
	"taquin/puzzle"
)

// The factors are those of Korf, Reid and Edelkamp.
func TestBranchingFactors(t *testing.T) {
	for side, want := range map[int]float64{3: 1.7321, 4: 2.1304, 5: 2.3676} {
		if got := NewTree(grid.New(puzzle.Size{Width: side, Height: side})).Branching; math.Abs(got-want) > 1e-4 {
			t.Errorf("%dx%[1]d: got %.5f, want %.4f", side, got, want)
		}
	}
}

// Only the goal has the value 0: one board in ten million million.
func TestStrataReachTheGoalOfThe15Puzzle(t *testing.T) {
	goal := testutil.Goal(t, "first", 4, 4)
	var shares, means []float64
	for seed := range uint64(16) {
		d, err := Sample(t.Context(), goal, heuristic.Infallible(heuristic.Manhattan(goal)), 128, rand.New(rand.NewPCG(seed, 0)))
		if err != nil {
			t.Fatal(err)
		}
		mean := 0.0
		for value := range d {
			mean += 1 - d.AtMost(value)
		}
		shares, means = append(shares, d.AtMost(0)), append(means, mean)
	}
	if share := (stats.Estimator{}).Mean(shares); !share.Covers(2/math.Gamma(17)) || share.High > 2*share.Low {
		t.Errorf("the goal's share is %v, and should be %v", share, 2/math.Gamma(17))
	}
	if mean := (stats.Estimator{}).Mean(means); !mean.Covers(37) {
		t.Errorf("the mean Manhattan distance is %v, and should be 37", mean)
	}
}
