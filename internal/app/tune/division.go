package tune

import (
	"cmp"
	"fmt"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/partition"
)

// division is one partition: the goal cells of each pattern. It covers every tile.
type division = []grid.Set

func turned(d division, turn *grid.Symmetry) division {
	image := make(division, len(d))
	for i, cells := range d {
		image[i] = turn.Apply(cells)
	}
	slices.Sort(image)
	return image
}

func (t *tuner) tileCells() grid.Set { return t.grid.All() &^ grid.SetOf(t.Goal.Blank()) }

// candidateOf gives each tile that a partition leaves out a pattern of its own.
func (t *tuner) candidateOf(p partition.Partition) *candidate {
	c := &candidate{name: p.String()}
	for _, d := range p.Cells() {
		c.divisions = append(c.divisions, lookup.Completed(t.Goal, d))
	}
	return c
}

// text returns what --partition takes.
func (t *tuner) text(c *candidate) string {
	var sorted []division
	for _, d := range c.divisions {
		sorted = append(sorted, slices.SortedFunc(slices.Values(d), func(a, b grid.Set) int { return a.First() - b.First() }))
	}
	return cmp.Or(c.name, partition.Of(t.Goal, sorted...).String())
}

// views returns what the search looks up for a division: itself, and perhaps its mirror image.
func (t *tuner) views(d division) []division {
	views := []division{slices.Sorted(slices.Values(d))}
	mirror, exists := grid.Mirror(t.Goal.Size(), t.Goal.Blank())
	if exists && !t.NoMirror {
		views = append(views, turned(d, &mirror))
	}
	return views
}

// key is the same for sets that differ only in order, or by a symmetry of the goal.
func (t *tuner) key(divisions []division) string {
	var keys []string
	for _, turn := range grid.Symmetries(t.Goal.Size()) {
		if turn.Image != t.Goal.Size() || int(turn.Cell[t.Goal.Blank()]) != t.Goal.Blank() {
			continue
		}
		var views []division
		for _, d := range divisions {
			for _, view := range t.views(d) {
				views = append(views, turned(view, &turn))
			}
		}
		slices.SortFunc(views, slices.Compare)
		keys = append(keys, fmt.Sprint(slices.CompactFunc(views, slices.Equal)))
	}
	return slices.Min(keys)
}

// repeats reports whether two divisions of a set give the same lookups.
func (t *tuner) repeats(divisions []division) bool {
	distinct := map[string]bool{}
	for _, d := range divisions {
		distinct[fmt.Sprint(slices.MinFunc(t.views(d), slices.Compare))] = true
	}
	return len(distinct) < len(divisions)
}
