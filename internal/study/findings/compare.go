package findings

import (
	"cmp"

	"taquin/internal/stats"
)

// Comparison sets two rows side by side. Each figure covers just the boards on which both have one.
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

	// ASolved and BSolved count among the boards that both searched.
	BothSearched int `json:"both_searched"`
	ASolved      int `json:"a_solved"`
	BSolved      int `json:"b_solved"`

	// The ratios are of A to B, on the boards that both solved.
	BothSolved int            `json:"both_solved"`
	Totals     stats.Estimate `json:"ratio_of_totals"`
	Mean       stats.Estimate `json:"mean_ratio"`
	Geometric  stats.Estimate `json:"geometric_mean_ratio"`
	Time       stats.Estimate `json:"ratio_of_times"`
}

func (s *Study) compare(a, b *Row) Comparison {
	gains := s.sample(func(i int) float64 { return b.Runs[i].H0.Minus(a.Runs[i].H0).Value() })
	c := Comparison{A: a.Name, B: b.Name, AGreater: gains.count(-1), Equal: gains.count(0), BGreater: gains.count(1), Gain: gains.mean()}
	if c.AGreater > 0 && c.BGreater == 0 {
		c.Dominant = c.A
	} else if c.BGreater > 0 && c.AGreater == 0 {
		c.Dominant = c.B
	}

	var nodesA, nodesB, ratios, secondsA, secondsB []float64
	for i, x := range a.Runs {
		y := b.Runs[i]
		if !x.Searched() || !y.Searched() {
			continue
		}
		c.BothSearched++
		if x.Solved() {
			c.ASolved++
		}
		if y.Solved() {
			c.BSolved++
		}
		if x.Solved() && y.Solved() {
			// The start is always a node.
			p, q := float64(max(x.Generated, 1)), float64(max(y.Generated, 1))
			nodesA, nodesB, ratios = append(nodesA, p), append(nodesB, q), append(ratios, p/q)
			secondsA, secondsB = append(secondsA, x.Seconds), append(secondsB, y.Seconds)
		}
	}
	c.BothSolved = len(ratios)
	estimator := s.estimator(c.BothSolved)
	c.Totals, c.Mean, c.Geometric = estimator.RatioOfTotals(nodesA, nodesB), estimator.Mean(ratios), estimator.GeometricRatio(nodesA, nodesB)
	c.Time = stats.Estimator{}.RatioOfTotals(secondsA, secondsB)
	return c
}

// effort is below 0 if A's searches did better than B's: by the boards solved, then by the nodes.
func (c Comparison) effort() int {
	if c.ASolved != c.BSolved || !c.Totals.Known() {
		return cmp.Compare(c.BSolved, c.ASolved)
	}
	return cmp.Compare(c.Totals.Value, 1)
}
