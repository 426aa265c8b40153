package main

import (
	"math"
	"slices"

	"taquin/internal/engine/quick/fitted"
)

// damping is added to the mean squared slope, so that a parameter that is seldom met moves little.
const damping = 1000

// parameter has a value, its slope in this batch, and the running mean of that slope's square.
type parameter struct{ value, slope, square float32 }

// optimizer moves weights away from a start by RMSProp.
type optimizer struct {
	start      fitted.Weights
	parameters []parameter
	// sums has the parameters of each weight.
	sums  [][]int32
	steps int
}

func newOptimizer(start fitted.Weights) *optimizer {
	o := &optimizer{start: slices.Clone(start), sums: make([][]int32, len(start))}
	// The shared parameters come after the weights' own.
	numbers := map[parameterName]int32{}
	for i := 1; i < len(start); i++ {
		o.sums[i] = []int32{int32(i)}
		for _, name := range parametersOf(fitted.Terms()[i]) {
			if _, known := numbers[name]; !known {
				numbers[name] = int32(len(start) + len(numbers))
			}
			o.sums[i] = append(o.sums[i], numbers[name])
		}
	}
	o.parameters = make([]parameter, len(start)+len(numbers))
	return o
}

// step goes down a gradient, which it clears, and writes the new weights.
func (o *optimizer) step(g fitted.Gradient, rate float64, w fitted.Weights) {
	const memory = 0.01
	for i, slope := range g {
		for _, p := range o.sums[i] {
			o.parameters[p].slope += slope
		}
	}
	clear(g)
	o.steps++
	share := max(memory, 1/float32(o.steps))
	for i := range o.parameters {
		// The second test keeps the square from sinking into the slow denormal numbers.
		p := &o.parameters[i]
		if p.slope != 0 || p.square > 1e-6 {
			p.square += share * (p.slope*p.slope - p.square)
			p.value -= float32(rate) * p.slope / float32(math.Sqrt(float64(p.square+damping)))
			p.slope = 0
		}
	}
	for i, sum := range o.sums {
		var value float32
		for _, p := range sum {
			value += o.parameters[p].value
		}
		w[i] = o.start[i] + int32(math.RoundToEven(float64(value*fitted.Unit)))
	}
}
