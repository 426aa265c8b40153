package findings

import "taquin/internal/stats"

// Comparison sets two heuristics side by side, board by board.
type Comparison struct {
	A string `json:"a"`
	B string `json:"b"`
	// These count the boards by whose h is greater.
	AGreater int `json:"a_greater"`
	Equal    int `json:"equal"`
	BGreater int `json:"b_greater"`
	// Dominant is the one whose h is never less and sometimes greater, if there is one.
	Dominant string `json:"dominant,omitempty"`
	// Gain is the mean of B's value less A's.
	Gain stats.Estimate `json:"h_gain"`

	// The ratios are of A to B, on the boards that both solved.
	BothSolved int            `json:"both_solved"`
	Totals     stats.Estimate `json:"ratio_of_totals"`
	Mean       stats.Estimate `json:"mean_ratio"`
	Geometric  stats.Estimate `json:"geometric_mean_ratio"`
	Time       stats.Estimate `json:"ratio_of_times"`
}

func (s *Study) compare(a, b *Row) Comparison {
	c := Comparison{A: a.Name, B: b.Name}
	var gains, nodesA, nodesB, ratios, secondsA, secondsB []float64
	for i, x := range a.Runs {
		y := b.Runs[i]
		switch {
		case x.Status == Absent || y.Status == Absent:
			continue
		case x.H0 > y.H0:
			c.AGreater++
		case x.H0 < y.H0:
			c.BGreater++
		default:
			c.Equal++
		}
		gains = append(gains, float64(y.H0-x.H0))
		if x.Solved() && y.Solved() {
			// The start is always a node.
			p, q := float64(max(x.Generated, 1)), float64(max(y.Generated, 1))
			nodesA, nodesB, ratios = append(nodesA, p), append(nodesB, q), append(ratios, p/q)
			secondsA, secondsB = append(secondsA, x.Seconds), append(secondsB, y.Seconds)
		}
	}
	if c.AGreater > 0 && c.BGreater == 0 {
		c.Dominant = c.A
	} else if c.BGreater > 0 && c.AGreater == 0 {
		c.Dominant = c.B
	}
	c.Gain, c.BothSolved = s.estimator(len(gains)).Mean(gains), len(ratios)
	estimator := s.estimator(c.BothSolved)
	c.Totals, c.Mean, c.Geometric = estimator.RatioOfTotals(nodesA, nodesB), estimator.Mean(ratios), estimator.GeometricRatio(nodesA, nodesB)
	c.Time = stats.Estimator{}.RatioOfTotals(secondsA, secondsB)
	return c
}
