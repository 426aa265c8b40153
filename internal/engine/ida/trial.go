package ida

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"taquin/internal/table/lookup"
)

// trial has the values of a catalogue's slots on samples of the nodes that one side would expand with several sets
// of views. Views that are chosen on one sample let the tree grow elsewhere, so the earlier samples stay.
//
// The work below a node is taken to be 1 over the sum of its views' tightness. A sum gives credit to a view that nearly cuts.
type trial struct {
	catalogue *lookup.Catalogue
	// tiles is the board from which the side begins, for the catalogue's goal, and first has each slot's value there.
	tiles, first []uint8
	bound        int

	// left has the moves that the bound leaves to each node, and values a row for each slot. The nodes are a multiple of 8.
	left   []uint8
	values [][]uint8
	draws  []draw
	spare  []uint8
}

// draw says how some of a trial's nodes were drawn: one in every so many of those that some views leave.
type draw struct {
	views  []int32
	stride float32
}

func newTrial(c *lookup.Catalogue, from, to []uint8, bound int) (*trial, error) {
	t := &trial{catalogue: c, tiles: lookup.Relabel(from, to, c.Goal), bound: bound}
	t.first, t.values = make([]uint8, len(c.Slots)), make([][]uint8, len(c.Slots))
	return t, lookup.Values(c.Slots, t.tiles, t.first)
}

// firstViews returns so many views that are strong at the first node.
func (t *trial) firstViews(count int) []int32 {
	root := *t
	root.values = make([][]uint8, len(t.values))
	root.add(nil, []visit{{weight: 1}}, 8)
	return root.improve(nil, count, count)
}

// add draws so many nodes from a probe of some views.
func (t *trial) add(views []int32, trail []visit, size int) {
	tree, boards := lookup.NewTree(t.catalogue.Grid, t.tiles), make([]int32, len(trail))
	var plant func(i int32) int32
	plant = func(i int32) int32 {
		if i > 0 && boards[i] == 0 {
			boards[i] = tree.Add(plant(trail[i].parent), trail[i].move)
		}
		return boards[i]
	}
	total := 0.0
	for _, v := range trail {
		total += v.weight
	}
	stride := total / float64(size)
	drawn, credit := make([]int32, 0, size), float64(stride/2)
	for i, v := range trail {
		for credit += v.weight; credit >= stride && len(drawn) < size; credit -= stride {
			drawn, t.left = append(drawn, plant(int32(i))), append(t.left, uint8(t.bound-int(v.depth)))
		}
	}
	t.draws = append(t.draws, draw{views, float32(stride)})
	for slot, row := range t.values {
		values, row := tree.Follow(&t.catalogue.Slots[slot], t.first[slot]), slices.Grow(row, size)
		for _, board := range drawn {
			row = append(row, values[board])
		}
		t.values[slot] = row
	}
}

// margins returns, as signed bytes, the moves that a view leaves each node to spare. They are valid until the next call.
func (t *trial) margins(view int32) []uint8 {
	const tops = 0x80 * ones
	t.spare = append(t.spare[:0], t.left...)
	for _, slot := range t.catalogue.Views[view] {
		for spare, values := t.spare, t.values[slot]; len(spare) >= 8 && len(values) >= 8; spare, values = spare[8:], values[8:] {
			// This subtracts eight bytes, with no borrow between them.
			a, b := binary.LittleEndian.Uint64(spare), binary.LittleEndian.Uint64(values)
			binary.LittleEndian.PutUint64(spare, ((a|tops)-b&^tops)^(a^^b)&tops)
		}
	}
	return t.spare
}

// tightness is indexed by a margin. Two moves more of that let about 8 times as many nodes through.
var tightness = falling(2.8)

// falling returns a ratio to the power of minus each signed byte, within limits.
func falling(ratio float32) (powers [256]float32) {
	const least, most = -8, 24
	for i := range powers {
		powers[i] = 1
		for margin := min(int8(i), most); margin > 0; margin-- {
			powers[i] /= ratio
		}
		for margin := max(least, int8(i)); margin < 0; margin++ {
			powers[i] *= ratio
		}
	}
	return powers
}

// tighten returns the sum of some views' tightness at each node.
func (t *trial) tighten(views []int32) []float32 {
	sums := make([]float32, len(t.left))
	for _, v := range views {
		for i, margin := range t.margins(v) {
			sums[i] += tightness[margin]
		}
	}
	return sums
}

// scales returns what turns the work below each node into its share of all the work: 1 over its
// chance in all the draws (multiple importance sampling; Veach and Guibas, 1995).
func (t *trial) scales() []float32 {
	scales := make([]float32, len(t.left))
	for _, d := range t.draws {
		for i, tight := range t.tighten(d.views) {
			scales[i] += 1 / (max(tight, 1e-12) * d.stride)
		}
	}
	for i := range scales {
		scales[i] = 1 / scales[i]
	}
	return scales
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

// improve returns so many views. It makes up the number of those given, or gives each the
// chance to be replaced. Each time it weighs so many finalists node by node.
func (t *trial) improve(given []int32, count, finalists int) []int32 {
	scales, views := t.scales(), slices.Clone(given)
	count = min(count, len(t.catalogue.Views))
	for range count {
		var tried []scored
		if len(views) == count {
			tried, views = []scored{{view: views[0]}}, views[1:]
		}
		tight := t.tighten(views)
		tried = append(tried, t.finalists(scales, tight, finalists+len(views))...)
		tried = slices.DeleteFunc(tried, func(v scored) bool { return slices.Contains(views, v.view) })
		for k, v := range tried {
			work := float32(0)
			for i, margin := range t.margins(v.view) {
				work += scales[i] / (tight[i] + tightness[margin])
			}
			tried[k].cost = work * (1 + float32(slotCost*float32(len(t.catalogue.Views[v.view]))))
		}
		views = append(views, cheapest(tried, 1)[0].view)
	}
	return views
}

// finalists returns so many views whose values are greatest, weighted by the work that other views leave
// below each node. That is a sum over the slots, so it is cheap enough for all views.
func (t *trial) finalists(scales, tight []float32, count int) []scored {
	weights, slotCosts := make([]float32, len(scales)), make([]float32, len(t.values))
	for i := range weights {
		weights[i] = scales[i] / (tight[i] + 1./16)
	}
	for slot, row := range t.values {
		cost := float32(0)
		for i, value := range row[:len(weights)] {
			cost -= float32(float32(value) * weights[i])
		}
		slotCosts[slot] = cost
	}
	best, ceiling := make([]scored, 0, 2*count), float32(math.MaxFloat32)
	for v, slots := range t.catalogue.Views {
		cost := float32(0)
		for _, slot := range slots {
			cost += slotCosts[slot]
		}
		if cost >= ceiling {
			continue
		}
		best = append(best, scored{int32(v), cost})
		if len(best) == cap(best) {
			best = cheapest(best, count)
			ceiling = best[count-1].cost
		}
	}
	return cheapest(best, count)
}
