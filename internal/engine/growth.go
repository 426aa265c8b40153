package engine

import "math"

// Growth chooses the bounds of an iterative search under tile costs. Nearly every f
// then differs, so the least f that was cut off would gain a few nodes an iteration.
// It aims instead at a steady growth of the work, as IDA*_CR does (Sarkar, Chakrabarti,
// Ghose and De Sarkar, 1991). The search must then finish by branch and bound.
type Growth struct {
	step float64
	work uint64
}

// workFactor is the growth that is aimed at. More repeats less work, but overshoots further.
const workFactor = 3

// Next returns the bound that follows an iteration, whose least f beyond the bound is given.
func (g *Growth) Next(done Iteration, least int) int {
	if g.work == 0 {
		g.step = float64(least - done.Bound)
	} else {
		// The work is about exponential in the bound. A step at most doubles, in case it is not.
		grown := math.Log(float64(max(done.Generated, g.work)) / float64(g.work))
		g.step = min(g.step*max(0.25, min(math.Log(workFactor)/grown, 2)), Unbounded/4)
	}
	g.work = max(done.Generated, 1)
	return max(least, done.Bound+int(g.step))
}
