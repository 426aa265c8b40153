package ida

import (
	"cmp"
	"math"
	"slices"
)

// course is a way to search: the views of the end that each side heads for, by their numbers in a catalogue.
type course struct {
	// first is the only side, unless the other has views too.
	first side
	views [2][]int32
}

func (c course) isPaired() bool { return len(c.views[c.first.other()]) > 0 }

// leastOwn is the tightness that stands for no views of a node's own end.
func (c course) leastOwn() float32 {
	if c.isPaired() {
		return 0
	}
	return 1
}

type scored struct {
	view int32
	cost float32
}

func cheapest(all []scored, count int) []scored {
	slices.SortFunc(all, func(a, b scored) int { return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.view, b.view)) })
	return all[:min(count, len(all))]
}

// slotCost is what each of a view's slots adds to the time of a node.
const slotCost = 0.03

// improve returns a course in which a side has so many views. It makes up their number, or gives
// each that the side has the chance to be replaced. Each time it weighs so many finalists node by node.
func (t *trial) improve(c course, s side, count, finalists int) course {
	paired, catalogue := c.isPaired(), t.candidates[s].catalogue
	count = min(count, len(catalogue.Views))
	views, others := slices.Clone(c.views[s]), c.views[s.other()]
	// The other side's views stay, so their part in the work goes into the scales.
	scales, backScales := t.scales(s), []float32(nil)
	if paired {
		for i, own := range t.ownTightness(s, others, 0) {
			scales[i] *= own
		}
		backScales = t.scales(s.other())
		for i, far := range t.farTightness(s.other(), others) {
			backScales[i] /= far
		}
	}
	for range count {
		var tried []scored
		if len(views) == count {
			tried, views = []scored{{view: views[0]}}, views[1:]
		}
		far, own := t.farTightness(s, views), []float32(nil)
		weights := [2][]float32{}
		weights[s] = weigh(scales, func(i int) float32 { return 1 / (far[i] + 1./16) }, -1)
		if paired {
			own = t.ownTightness(s.other(), views, 0)
			weights[s.other()] = weigh(backScales, func(i int) float32 { return 17./16 - own[i] }, t.size(s.other())/t.size(s))
		}
		tried = append(tried, t.candidates[s].finalists(weights, finalists+len(views))...)
		tried = slices.DeleteFunc(tried, func(v scored) bool { return slices.Contains(views, v.view) })
		for k, v := range tried {
			cost := float32(0)
			for i, margin := range t.margins(s, s, v.view) {
				cost += scales[i] / (far[i] + tightness[margin])
			}
			if paired {
				for i, margin := range t.margins(s.other(), s, v.view) {
					cost += float32(backScales[i] * max(own[i], tightness[margin]))
				}
			}
			tried[k].cost = cost * (1 + float32(slotCost*float32(len(catalogue.Views[v.view]))))
		}
		views = append(views, cheapest(tried, 1)[0].view)
	}
	c.views[s] = views
	return c
}

// size returns about the nodes of a side of the course that was drawn from last.
func (t *trial) size(s side) float32 {
	draws := t.nodes[s].draws
	if len(draws) == 0 {
		return 0
	}
	return draws[len(draws)-1].stride
}

// weigh multiplies scales by factors, and then so that they add up to a total.
func weigh(scales []float32, factor func(i int) float32, total float32) []float32 {
	weights, sum := make([]float32, len(scales)), float32(0)
	for i := range weights {
		weights[i] = scales[i] * factor(i)
		sum += float32(weights[i])
	}
	for i := range weights {
		weights[i] *= total / sum
	}
	return weights
}

// finalists returns so many views whose values, weighted, add up to least. That is a sum over the slots, so it is cheap enough for all views.
func (c *candidates) finalists(weights [2][]float32, count int) []scored {
	slotCosts := make([]float32, len(c.first))
	for slot := range slotCosts {
		cost := float32(0)
		for s, weights := range weights {
			for i, value := range c.values[s][slot][:len(weights)] {
				cost += float32(float32(value) * weights[i])
			}
		}
		slotCosts[slot] = cost
	}
	best, ceiling := make([]scored, 0, 2*count), float32(math.MaxFloat32)
	for v, slots := range c.catalogue.Views {
		cost := float32(0)
		for _, slot := range slots {
			cost += slotCosts[slot]
		}
		if cost < ceiling {
			if best = append(best, scored{int32(v), cost}); len(best) == cap(best) {
				best = cheapest(best, count)
				ceiling = best[count-1].cost
			}
		}
	}
	return cheapest(best, count)
}
