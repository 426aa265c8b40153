package engine

import "math"

// Growth chooses the bounds of an iterative search under tile costs. Nearly every f
// then differs, so the least f that was cut off would gain a few nodes an iteration.
// It aims instead at a steady growth of the work, as IDA*_CR does (Sarkar, Chakrabarti,
// Ghose and De Sarkar, 1991). The search must then finish by branch and bound.
type Growth struct {
	Step float64
	Work uint64
}

// workFactor is the growth that is aimed at. More repeats less work, but overshoots further.
const workFactor = 3

// Next returns the bound that follows an iteration, whose least f beyond the bound is given.
func (g *Growth) Next(done Iteration, least int) int {
	if g.Work == 0 {
		g.Step = float64(least - done.Bound)
	} else {
		// The work is about exponential in the bound. A step at most doubles, in case it is not.
		grown := math.Log(float64(max(done.Generated, g.Work)) / float64(g.Work))
		g.Step = min(g.Step*max(0.25, min(math.Log(workFactor)/grown, 2)), Unbounded/4)
	}
	g.Work = max(done.Generated, 1)
	return max(least, done.Bound+int(g.Step))
}

// Remaining estimates the nodes that are left of an iteration, supposing that it grows as the last of those done did.
func Remaining(done []Iteration, generated uint64) uint64 {
	if len(done) < 2 {
		return 0
	}
	last, before := float64(done[len(done)-1].Generated), float64(done[len(done)-2].Generated)
	expected := last * last / max(before, 1)
	for _, iteration := range done {
		expected += float64(iteration.Generated)
	}
	return uint64(min(max(expected-float64(generated), 0), Unbounded))
}
