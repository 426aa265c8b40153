package tune

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/table/partition"
)

// division is one partition: the goal cells of each pattern. It covers every tile.
type division []grid.Set

func (d division) turned(turn *grid.Symmetry) division {
	image := make(division, len(d))
	for i, cells := range d {
		image[i] = turn.Apply(cells)
	}
	slices.Sort(image)
	return image
}

// separates reports whether no pattern holds all the cells.
func (d division) separates(cells grid.Set) bool {
	return !slices.ContainsFunc(d, func(pattern grid.Set) bool { return pattern&cells == cells })
}

func (t *tuner) tileCells() grid.Set { return t.grid.All() &^ grid.SetOf(t.Goal.Blank()) }

func (t *tuner) candidateOf(partition partition.Partition) *candidate {
	c, home := &candidate{name: partition.String()}, t.Goal.Positions()
	for _, patterns := range partition.Patterns() {
		var d division
		leftOut := t.tileCells()
		for _, tiles := range patterns {
			var cells grid.Set
			for _, tile := range tiles {
				cells |= grid.SetOf(home[tile])
			}
			d, leftOut = append(d, cells), leftOut&^cells
		}
		for cell := range leftOut.Each {
			d = append(d, grid.SetOf(cell))
		}
		c.divisions = append(c.divisions, d)
	}
	return c
}

// text returns what --partition takes.
func (t *tuner) text(c *candidate) string {
	if c.name != "" {
		return c.name
	}
	var terms []string
	for _, d := range c.divisions {
		var lists []string
		for _, cells := range slices.SortedFunc(slices.Values(d), func(a, b grid.Set) int { return a.First() - b.First() }) {
			var tiles []string
			for cell := range cells.Each {
				tiles = append(tiles, strconv.Itoa(t.Goal.Tile(cell)))
			}
			lists = append(lists, strings.Join(tiles, ","))
		}
		terms = append(terms, strings.Join(lists, "/"))
	}
	text := strings.Join(terms, "+")
	if partition, err := partition.Parse(text, t.Goal); err == nil {
		return partition.String() // with ranges
	}
	return text
}

// views returns what the search looks up for a division: itself, and perhaps its mirror image.
func (t *tuner) views(d division) []division {
	views := []division{slices.Sorted(slices.Values(d))}
	mirror, exists := grid.Mirror(t.Goal.Size(), t.Goal.Blank())
	if exists && !t.NoMirror {
		views = append(views, d.turned(&mirror))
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
				views = append(views, view.turned(&turn))
			}
		}
		slices.SortFunc(views, slices.Compare)
		keys = append(keys, fmt.Sprint(slices.CompactFunc(views, slices.Equal)))
	}
	return slices.Min(keys)
}

// repeats reports whether two divisions of a set give the same lookups.
func (t *tuner) repeats(divisions []division) bool {
	var earlier []division
	for _, d := range divisions {
		first := slices.MinFunc(t.views(d), slices.Compare)
		if slices.ContainsFunc(earlier, func(e division) bool { return slices.Equal(e, first) }) {
			return true
		}
		earlier = append(earlier, first)
	}
	return false
}
