// Package stats estimates figures from samples, each with a 95% confidence interval.
package stats

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// tail is the chance that the truth lies beyond one end of an interval.
const tail = 0.025

// Estimate is a figure and its interval. What is unknown is NaN.
type Estimate struct {
	Value, Low, High float64
}

// Unknown returns the estimate that an empty sample gives.
func Unknown() Estimate { return Exact(math.NaN()) }

// Exact returns an estimate without error.
func Exact(value float64) Estimate { return Estimate{value, value, value} }

// Known reports whether there is a value.
func (e Estimate) Known() bool { return !math.IsNaN(e.Value) }

// HasInterval reports whether the interval is known, and more than a point.
func (e Estimate) HasInterval() bool { return e.Low < e.High }

// Covers reports whether the interval holds x.
func (e Estimate) Covers(x float64) bool { return e.Low <= x && x <= e.High }

// MarshalJSON writes null for what is unknown.
func (e Estimate) MarshalJSON() ([]byte, error) {
	if !e.Known() {
		return []byte("null"), nil
	}
	return json.Marshal(struct {
		Value Number `json:"value"`
		Low   Number `json:"low"`
		High  Number `json:"high"`
	}{Number(e.Value), Number(e.Low), Number(e.High)})
}

// Number is a figure that JSON shows as null if it is unknown.
type Number float64

// String gives every digit, or nothing if the number is unknown.
func (n Number) String() string {
	if math.IsNaN(float64(n)) {
		return ""
	}
	return strconv.FormatFloat(float64(n), 'f', -1, 64)
}

// MarshalJSON writes the number or null.
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// Estimator makes estimates from one kind of sample. Those of an empty one are unknown, since its mean is NaN.
type Estimator struct {
	// Exhaustive says that the sample is the whole population, so that its figures are exact.
	Exhaustive bool
}

func (s Estimator) within(value, low, high float64) Estimate {
	if s.Exhaustive {
		return Exact(value)
	}
	return Estimate{value, low, high}
}

func (s Estimator) bare(value float64) Estimate { return s.within(value, math.NaN(), math.NaN()) }

func student(n int) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(1 - tail)
}

// Mean uses Student's interval under Hall's transformation (1992), which corrects
// it for skew. Node counts are so skewed that the plain one lies too low.
func (s Estimator) Mean(x []float64) Estimate {
	mean, deviation := stat.MeanStdDev(x, nil)
	switch {
	case len(x) <= 1:
		return s.bare(mean)
	case deviation == 0:
		return Exact(mean)
	}
	n, skew := float64(len(x)), stat.Moment(3, x, nil)/math.Pow(deviation, 3)
	end := func(t float64) float64 {
		if math.Abs(skew) > 1e-6 {
			t = 3 / skew * (math.Cbrt(1+skew*(t-skew/(6*n))) - 1)
		}
		return mean - deviation*t
	}
	t := student(len(x)) / math.Sqrt(n)
	low := end(t)
	if slices.Min(x) >= 0 {
		low = max(low, 0)
	}
	return s.within(mean, low, end(-t))
}

// Quantile takes its interval from the order statistics, whatever the distribution.
// It has none if the sample is too small to bound the quantile on both sides.
func (s Estimator) Quantile(x []float64, p float64) Estimate {
	if len(x) == 0 {
		return Unknown()
	}
	sorted := slices.Sorted(slices.Values(x))
	n := float64(len(x))
	value, reach := stat.Quantile(p, stat.Empirical, sorted, nil), normal()*math.Sqrt(n*p*(1-p))
	low, high := int(math.Floor(n*p-reach))-1, int(math.Ceil(n*p+reach))
	if low < 0 || high >= len(x) {
		return s.bare(value)
	}
	return s.within(value, sorted[low], sorted[high])
}

// Median is the usual one: of an even number of values, the mean of the middle two.
func (s Estimator) Median(x []float64) Estimate {
	e := s.Quantile(x, 0.5)
	if len(x) == 0 {
		return e
	}
	sorted := slices.Sorted(slices.Values(x))
	return s.within((sorted[(len(x)-1)/2]+sorted[len(x)/2])/2, e.Low, e.High)
}

func normal() float64 { return distuv.UnitNormal.Quantile(1 - tail) }

// Share uses Wilson's interval.
func (s Estimator) Share(count, of int) Estimate {
	n, p, z := float64(of), float64(count)/float64(of), normal()
	centre, reach := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return s.within(p, min(p, max(0, (centre-reach)/(1+z*z/n))), max(p, min(1, (centre+reach)/(1+z*z/n))))
}

// RatioOfTotals returns sum(x) / sum(y) for positive pairs, by the delta method on its logarithm.
func (s Estimator) RatioOfTotals(x, y []float64) Estimate {
	meanX, meanY := stat.Mean(x, nil), stat.Mean(y, nil)
	influence := make([]float64, len(x))
	for i := range x {
		influence[i] = x[i]/meanX - y[i]/meanY
	}
	return s.fromLogarithm(math.Log(meanX/meanY), influence)
}

// GeometricRatio returns the geometric mean of x[i] / y[i] for positive pairs.
func (s Estimator) GeometricRatio(x, y []float64) Estimate {
	logarithms := make([]float64, len(x))
	for i := range x {
		logarithms[i] = math.Log(x[i] / y[i])
	}
	return s.fromLogarithm(stat.Mean(logarithms, nil), logarithms)
}

func (s Estimator) fromLogarithm(centre float64, spread []float64) Estimate {
	if len(spread) <= 1 {
		return s.bare(math.Exp(centre))
	}
	reach := student(len(spread)) * stat.StdDev(spread, nil) / math.Sqrt(float64(len(spread)))
	return s.within(math.Exp(centre), math.Exp(centre-reach), math.Exp(centre+reach))
}

// Branching returns the effective branching factor: the b for which a full tree of some
// depth, 1 + b + … + b^depth, has so many nodes. It is NaN unless the depth is at least 1.
func Branching(nodes, depth float64) float64 {
	if !(depth >= 1) {
		return math.NaN()
	}
	low, high := 0.0, math.Pow(max(nodes, 1), 1/depth)
	for high-low > 1e-12*max(high, 1) {
		b, size := (low+high)/2, 1.0
		for range int(depth) {
			size = size*b + 1
		}
		if size < nodes {
			low = b
		} else {
			high = b
		}
	}
	return high
}
