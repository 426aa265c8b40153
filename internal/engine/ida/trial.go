package ida

import (
	"encoding/binary"
	"slices"

	"taquin/internal/table/lookup"
)

// trial has the values of many views on samples of the nodes that several courses of one search would expand.
// Views that are chosen on one course's nodes let the tree grow elsewhere, so the earlier samples stay.
type trial struct {
	// boards has the one from which each side begins.
	boards [2][]uint8
	bound  int
	// Each side has its nodes, and the candidates for the views of the end that it heads for.
	nodes      [2]sample
	candidates [2]candidates
	spare      []uint8
}

// sample is some nodes of one side. There is a multiple of 8 of them.
type sample struct {
	// depth has the moves that lead to each, and left those that the bound leaves it.
	depth, left []uint8
	draws       []draw
}

// draw says how some of a sample was drawn: one in every so many nodes of a course.
type draw struct {
	course course
	stride float32
}

// candidates are a catalogue's views.
type candidates struct {
	catalogue *lookup.Catalogue
	// first has each slot's value at the other end.
	first []uint8
	// values is indexed by side, slot and node.
	values [2][][]uint8
}

// enter makes all of a catalogue's views the candidates for the end that a side heads for.
func (t *trial) enter(s side, catalogue *lookup.Catalogue) error {
	c, slots := &t.candidates[s], len(catalogue.Slots)
	*c = candidates{catalogue: catalogue, first: make([]uint8, slots), values: [2][][]uint8{make([][]uint8, slots), make([][]uint8, slots)}}
	return lookup.Values(catalogue.Slots, t.relabel(s, s), c.first)
}

// relabel returns the board from which a side begins, as the candidates of some side see it.
func (t *trial) relabel(from, by side) []uint8 {
	return lookup.Relabel(t.boards[from], t.boards[by.other()], t.candidates[by].catalogue.Goal)
}

// forget drops a side's nodes.
func (t *trial) forget(s side) {
	t.nodes[s] = sample{}
	for _, c := range t.candidates {
		clear(c.values[s])
	}
}

// add draws so many nodes from a probe of one side of a course.
func (t *trial) add(c course, s side, trail []visit, size int) {
	total := 0.0
	for _, v := range trail {
		total += v.weight
	}
	nodes, stride := &t.nodes[s], total/float64(size)
	nodes.draws = append(nodes.draws, draw{c, float32(stride)})
	drawn, credit := make([]int32, 0, size), stride/2
	for i, v := range trail {
		for credit += v.weight; credit >= stride && len(drawn) < size; credit -= stride {
			drawn = append(drawn, int32(i))
			nodes.depth, nodes.left = append(nodes.depth, uint8(v.depth)), append(nodes.left, uint8(t.bound-int(v.depth)))
		}
	}
	t.read(s, s, trail, drawn)
	if c.isPaired() {
		t.read(s, s.other(), trail, drawn)
	}
}

// read finds the values of one side's candidates on some nodes of a trail.
func (t *trial) read(of, by side, trail []visit, drawn []int32) {
	c := &t.candidates[by]
	tree, boards := lookup.NewTree(c.catalogue.Grid, t.relabel(of, by)), make([]int32, len(trail))
	var plant func(i int32) int32
	plant = func(i int32) int32 {
		if i > 0 && boards[i] == 0 {
			boards[i] = tree.Add(plant(trail[i].parent), trail[i].move)
		}
		return boards[i]
	}
	for _, i := range drawn {
		plant(i)
	}
	for slot := range c.first {
		first := uint8(0)
		if of == by {
			first = c.first[slot]
		}
		values, row := tree.Follow(&c.catalogue.Slots[slot], first), slices.Grow(c.values[of][slot], len(drawn))
		for _, i := range drawn {
			row = append(row, values[boards[i]])
		}
		c.values[of][slot] = row
	}
}

// margins returns, as signed bytes, by how much a view falls short of the moves between each of a side's
// nodes and the view's end. They are valid until the next call.
func (t *trial) margins(of, by side, view int32) []uint8 {
	const tops = 0x80 * ones
	moves, c := t.nodes[of].depth, &t.candidates[by]
	if of == by {
		moves = t.nodes[of].left
	}
	t.spare = append(t.spare[:0], moves...)
	for _, slot := range c.catalogue.Views[view] {
		for spare, values := t.spare, c.values[of][slot]; len(spare) >= 8 && len(values) >= 8; spare, values = spare[8:], values[8:] {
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
		for margin := max(least, min(int8(i), most)); margin > 0; margin-- {
			powers[i] /= ratio
		}
		for margin := max(least, int8(i)); margin < 0; margin++ {
			powers[i] *= ratio
		}
	}
	return powers
}

// The work below a node is taken to be the greatest tightness of the views of its own end, over the
// sum of that of the views of the far end. A sum gives credit to a view that nearly cuts.

func (t *trial) farTightness(s side, views []int32) []float32 {
	sums := make([]float32, len(t.nodes[s].depth))
	for _, v := range views {
		for i, margin := range t.margins(s, s, v) {
			sums[i] += tightness[margin]
		}
	}
	return sums
}

func (t *trial) ownTightness(s side, views []int32, least float32) []float32 {
	most := slices.Repeat([]float32{least}, len(t.nodes[s].depth))
	for _, v := range views {
		for i, margin := range t.margins(s, s.other(), v) {
			most[i] = max(most[i], tightness[margin])
		}
	}
	return most
}

// scales returns, for each of a side's nodes, what turns the work below it into its share of all the work: 1 over
// its chance in all the draws (multiple importance sampling; Veach and Guibas, 1995).
func (t *trial) scales(s side) []float32 {
	scales := make([]float32, len(t.nodes[s].depth))
	for _, d := range t.nodes[s].draws {
		far, own := t.farTightness(s, d.course.views[s]), t.ownTightness(s, d.course.views[s.other()], d.course.leastOwn())
		for i := range scales {
			scales[i] += own[i] / (max(far[i], 1e-12) * d.stride)
		}
	}
	for i := range scales {
		scales[i] = 1 / scales[i]
	}
	return scales
}
