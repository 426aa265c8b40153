package tune

// Tiles get in each other's way mostly where their homes are near, so good patterns
// are compact. A build is too dear to spend on others: proposals are drawn by how
// few pairs of neighbouring cells they separate, and only measurement picks among them.

import (
	"cmp"
	"math"
	"slices"

	"taquin/internal/grid"
)

const (
	// attempts is how many draws may find nothing new before the climb ends.
	attempts = 200
	// shortlist is how many of the most compact cuts one draw looks through.
	shortlist = 64
)

// propose returns a change to one of the leading candidates, or nil if it finds none that is new.
func (t *tuner) propose() *candidate {
	for attempt := range attempts {
		// Mostly the best; after failures, ever further down the list.
		place := int(t.rng.ExpFloat64() * (0.8 + float64(attempt)/8))
		parent := t.tried[min(place, len(t.tried)-1)].divisions
		member := t.rng.IntN(len(parent))
		var options []division
		if len(parent) > 1 && t.rng.IntN(2) == 0 {
			options = t.built()
		} else {
			options = t.recuts(parent[member], slices.Delete(slices.Clone(parent), member, member+1), true)
		}
		for _, d := range options {
			divisions := slices.Clone(parent)
			divisions[member] = d
			if !t.seen[t.key(divisions)] && !t.repeats(divisions) && t.fits(divisions) {
				return &candidate{divisions: divisions}
			}
		}
	}
	return nil
}

// built lists the divisions whose tables are in memory, the best first. Trying one in a set takes no build.
func (t *tuner) built() (divisions []division) {
	for _, c := range t.tried[:min(len(t.tried), shortlist)] {
		for _, d := range c.divisions {
			if t.isBuilt(d) {
				divisions = append(divisions, d)
			}
		}
	}
	return divisions
}

// recuts lists new ways to cut two neighbouring patterns of d, the most promising first.
// With resize, one of them may gain a tile from the other.
func (t *tuner) recuts(d division, others []division, resize bool) []division {
	var pairs [][2]int
	for i := range d {
		for j := range d {
			if i != j && t.grid.Around(d[i])&d[j] != 0 {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	if len(pairs) == 0 {
		return nil
	}
	pair := pairs[t.rng.IntN(len(pairs))]
	old, both, tiles := d[pair[0]], d[pair[0]]|d[pair[1]], d[pair[0]].Len()
	if resize && tiles < t.MaxTiles && t.rng.IntN(4) == 0 {
		tiles++
	}
	// Half of the draws stay near the cut that they came from.
	loyalty := float64(t.rng.IntN(2)) / 2
	type cut struct {
		part grid.Set
		cost float64
	}
	var cuts []cut
	seams := t.seams(both, others)
	for part := both; part != 0; part = (part - 1) & both {
		if part.Len() == tiles {
			luck := math.Log(t.rng.ExpFloat64()) / 3
			cuts = append(cuts, cut{part, seams.cost(part) + loyalty*float64((part&^old).Len()) + luck})
		}
	}
	slices.SortFunc(cuts, func(a, b cut) int { return cmp.Compare(a.cost, b.cost) })
	var divisions []division
	for _, c := range cuts[:min(len(cuts), shortlist)] {
		next := slices.Clone(d)
		next[pair[0]], next[pair[1]] = c.part, both&^c.part
		divisions = append(divisions, slices.DeleteFunc(next, func(cells grid.Set) bool { return cells == 0 }))
	}
	return divisions
}

// seam is two cells whose tiles are better kept in one pattern.
type seam struct {
	cells  grid.Set
	weight float64
}

type seams []seam

// seams lists the neighbours among some cells. A pair counts for more if the other
// partitions of the set separate it too. The cells around the blank's home count as
// neighbours, since a pattern that shuts the blank in gains much.
func (t *tuner) seams(cells grid.Set, others []division) (list seams) {
	var views []division
	for _, d := range others {
		views = append(views, t.views(d)...)
	}
	aroundBlank := t.grid.Around(grid.SetOf(t.Goal.Blank())) & t.tileCells()
	for a := range cells.Each {
		for b := range (cells & (1<<a - 1)).Each {
			s := seam{grid.SetOf(a, b), 1}
			if t.Goal.Size().Distance(a, b) > 1 {
				s.weight = 1 / float64(aroundBlank.Len())
				if aroundBlank&s.cells != s.cells {
					continue
				}
			}
			for _, view := range views {
				if !slices.ContainsFunc(view, func(pattern grid.Set) bool { return pattern&s.cells == s.cells }) {
					s.weight += 0.5 / float64(len(views))
				}
			}
			list = append(list, s)
		}
	}
	return list
}

func (list seams) cost(part grid.Set) (cost float64) {
	for _, s := range list {
		if (part & s.cells).Len() == 1 {
			cost += s.weight
		}
	}
	return cost
}

// filledOut adds compact divisions, with patterns of the same sizes, until a set is full or no more fit.
func (t *tuner) filledOut(c *candidate) *candidate {
	divisions := slices.Clone(c.divisions)
	for attempt := 0; attempt < attempts && len(divisions) < t.Partitions; attempt++ {
		more := append(slices.Clip(divisions), t.smoothed(c.divisions[attempt%len(c.divisions)], divisions))
		if !t.repeats(more) && t.fits(more) {
			divisions = more
		}
	}
	return &candidate{divisions: divisions}
}

// smoothed cuts a division anew many times, without measuring.
func (t *tuner) smoothed(d division, others []division) division {
	for range 4 * (len(d) - 1) * (len(d) - 1) {
		options := t.recuts(d, others, false)
		if len(options) > 0 {
			d = options[0]
		}
	}
	return d
}

// largest returns a compact set whose patterns are as large as the budget allows, or nil.
func (t *tuner) largest() *candidate {
	for tiles := min(t.MaxTiles, t.grid.Cells()-1); tiles > 0; tiles-- {
		var d division
		var bytes int64
		for cells := range slices.Chunk(t.tileCells().Slice(), tiles) {
			d, bytes = append(d, grid.SetOf(cells...)), bytes+t.bytesOf(len(cells))
		}
		if bytes*int64(t.Partitions) <= t.Memory {
			return t.filledOut(&candidate{divisions: []division{t.smoothed(d, nil)}})
		}
	}
	return nil
}
