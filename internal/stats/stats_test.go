package stats

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"
)

// Log-normal samples have known means and quantiles. Node counts look like those of spread 1.5 to 2.
func TestIntervalsCoverTheTruth(t *testing.T) {
	var e Estimator
	for _, c := range []struct {
		name          string
		size          int
		spread, least float64
		estimate      func(x, y []float64) Estimate
		truth         float64
	}{
		{"mean", 30, 0.1, 0.93, func(x, _ []float64) Estimate { return e.Mean(x) }, math.Exp(0.005)},
		{"skewed mean", 1000, 1.5, 0.92, func(x, _ []float64) Estimate { return e.Mean(x) }, math.Exp(1.125)},
		{"very skewed mean of few", 100, 2, 0.85, func(x, _ []float64) Estimate { return e.Mean(x) }, math.Exp(2)},
		{"median", 100, 2, 0.94, func(x, _ []float64) Estimate { return e.Median(x) }, 1},
		{"90th percentile", 200, 1, 0.94, func(x, _ []float64) Estimate { return e.Quantile(x, 0.9) }, math.Exp(1.28155)},
		{"ratio of totals", 500, 1, 0.92, e.RatioOfTotals, math.Exp(-0.125)},
		{"geometric ratio", 30, 2, 0.93, e.GeometricRatio, 1},
		{"share", 100, 1, 0.93, func(x, _ []float64) Estimate {
			count := 0
			for _, value := range x {
				if value > math.Exp(1.28155) {
					count++
				}
			}
			return e.Share(count, len(x))
		}, 0.1},
	} {
		const samples = 2000
		rng, covered := rand.New(rand.NewPCG(1, 2)), 0.0
		x, y := make([]float64, c.size), make([]float64, c.size)
		for range samples {
			for i := range x {
				x[i] = math.Exp(c.spread * rng.NormFloat64())
				y[i] = x[i] * math.Exp(rng.NormFloat64()/2)
			}
			if c.estimate(x, y).Covers(c.truth) {
				covered += 1.0 / samples
			}
		}
		if t.Logf("%s: %.3f", c.name, covered); covered < c.least || covered > 0.985 {
			t.Errorf("%s: %.3f of the intervals cover the truth", c.name, covered)
		}
	}
}

func TestTheMedianIsTheUsualOne(t *testing.T) {
	even, odd := Estimator{Exhaustive: true}.Median([]float64{9, 1, 4, 2}), Estimator{}.Median([]float64{9, 1, 4})
	if even != Exact(3) || odd.Value != 4 {
		t.Errorf("got %v and %v", even, odd)
	}
}

func TestWhatIsUnknownIsNull(t *testing.T) {
	text, err := json.Marshal([]Estimate{Estimator{}.Mean(nil), Estimator{}.Mean([]float64{2}), Estimator{Exhaustive: true}.Mean([]float64{1, 5})})
	if want := `[null,{"value":2,"low":null,"high":null},{"value":3,"low":3,"high":3}]`; err != nil || string(text) != want {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestBranching(t *testing.T) {
	for _, c := range [][3]float64{{15, 3, 2}, {4, 3, 1}, {1111111, 6, 10}, {3, 1, 2}} {
		if got := Branching(c[0], c[1]); math.Abs(got-c[2]) > 1e-7 {
			t.Errorf("%v nodes at depth %v give %v, want %v", c[0], c[1], got, c[2])
		}
	}
}

func TestAnEmptySampleTellsNothing(t *testing.T) {
	for _, s := range []Estimator{{}, {Exhaustive: true}} {
		for i, e := range []Estimate{s.Mean(nil), s.Median(nil), s.Quantile(nil, 1), s.Share(0, 0), s.RatioOfTotals(nil, nil), s.GeometricRatio(nil, nil)} {
			if e.Known() || !math.IsNaN(e.Low) || !math.IsNaN(e.High) {
				t.Errorf("figure %d is %v", i, e)
			}
		}
	}
}
