package findings

import (
	"cmp"

	"taquin/internal/stats"
)

// Comparison sets two rows side by side. Each figure covers just the boards on which both have one.
type Comparison struct {
	a, b *Row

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

// Compare sets two of the rows side by side, in that order.
func (s *Study) Compare(a, b *Row) Comparison {
	gains := s.sample(func(i int) float64 { return b.Runs[i].H0.Minus(a.Runs[i].H0).Value() })
	c := Comparison{a: a, b: b, A: a.Name, B: b.Name, AGreater: gains.count(-1), Equal: gains.count(0), BGreater: gains.count(1), Gain: gains.mean()}
	if c.AGreater > 0 && c.BGreater == 0 {
		c.Dominant = c.A
	} else if c.BGreater > 0 && c.AGreater == 0 {
		c.Dominant = c.B
	}

	both := func(ofA, ofB func(Run) bool, value column) sample {
		return s.sample(func(i int) float64 { return where(ofA(a.Runs[i]) && ofB(b.Runs[i]), value(i)) })
	}
	count := func(ofA, ofB func(Run) bool) int { return len(both(ofA, ofB, func(int) float64 { return 0 }).values) }
	c.BothSearched, c.BothSolved = count(Run.Searched, Run.Searched), count(Run.Solved, Run.Solved)
	c.ASolved, c.BSolved = count(Run.Solved, Run.Searched), count(Run.Searched, Run.Solved)

	paired := func(row *Row, value func(Run) float64) []float64 {
		return both(Run.Solved, Run.Solved, func(i int) float64 { return value(row.Runs[i]) }).values
	}
	nodes := func(r Run) float64 { return max(r.nodes(), 1) } // the start is always a node
	ratios := both(Run.Solved, Run.Solved, func(i int) float64 { return nodes(a.Runs[i]) / nodes(b.Runs[i]) })
	nodesA, nodesB := paired(a, nodes), paired(b, nodes)
	c.Totals, c.Mean, c.Geometric = ratios.RatioOfTotals(nodesA, nodesB), ratios.mean(), ratios.GeometricRatio(nodesA, nodesB)
	c.Time = stats.Estimator{}.RatioOfTotals(paired(a, Run.seconds), paired(b, Run.seconds))
	return c
}

// effort is below 0 if A's searches did better than B's: by the boards solved, then by the nodes.
func (c Comparison) effort() int {
	if c.ASolved != c.BSolved || !c.Totals.Known() {
		return cmp.Compare(c.BSolved, c.ASolved)
	}
	return cmp.Compare(c.Totals.Value, 1)
}
