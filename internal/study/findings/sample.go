package findings

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"taquin/internal/stats"
)

// column gives a number for each of a study's boards, and NaN where there is none. Arithmetic
// on two columns therefore covers just the boards that both cover.
type column func(board int) float64

// sample is the numbers of a column. Every figure comes from one, so it is exact only if
// the column covers every board of an exhaustive study.
type sample struct {
	values []float64
	stats.Estimator
}

func (s *Study) sample(c column) (x sample) {
	for i := range s.Boards {
		value := c(i)
		if !math.IsNaN(value) {
			x.values = append(x.values, value)
		}
	}
	x.Exhaustive = s.Exhaustive && len(x.values) == len(s.Boards)
	return x
}

// where leaves a number only if the condition holds.
func where(condition bool, value float64) float64 {
	if !condition {
		return math.NaN()
	}
	return value
}

// solved returns a sample of a row's solved runs.
func (s *Study) solved(row *Row, value func(Run) float64) sample {
	return s.sample(func(i int) float64 { return where(row.Runs[i].Solved(), value(row.Runs[i])) })
}

func (x sample) mean() stats.Estimate { return x.Mean(x.values) }

func (x sample) quantile(p float64) stats.Estimate { return x.Quantile(x.values, p) }

// most is NaN for an empty sample.
func (x sample) most() stats.Number { return stats.Number(x.quantile(1).Value) }

// count returns how many values have a sign: -1, 0 or 1.
func (x sample) count(sign int) (n int) {
	for _, value := range x.values {
		if cmp.Compare(value, 0) == sign {
			n++
		}
	}
	return n
}

// Distribution describes the values of a sample.
type Distribution struct {
	Mean      stats.Estimate `json:"mean"`
	Histogram []Bar          `json:"histogram"`
}

// Bar is how often one value occurs.
type Bar struct {
	Value float64        `json:"value"`
	Count int            `json:"count"`
	Share stats.Estimate `json:"share"`
}

func (x sample) distribution() Distribution {
	counts := map[float64]int{}
	for _, value := range x.values {
		counts[value]++
	}
	d := Distribution{Mean: x.mean(), Histogram: []Bar{}}
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		d.Histogram = append(d.Histogram, Bar{value, counts[value], x.Share(counts[value], len(x.values))})
	}
	return d
}
