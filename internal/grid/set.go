package grid

import (
	"iter"
	"math/bits"
	"slices"
)

// Set is a set of cells: bit i stands for cell i.
type Set uint32

// SetOf returns the set of the given cells.
func SetOf(cells ...int) Set {
	var s Set
	for _, cell := range cells {
		s |= 1 << cell
	}
	return s
}

// Has reports whether the set holds a cell.
func (s Set) Has(cell int) bool { return s>>cell&1 != 0 }

// Len returns the number of cells.
func (s Set) Len() int { return bits.OnesCount32(uint32(s)) }

// First returns the lowest cell of a set that is not empty.
func (s Set) First() int { return bits.TrailingZeros32(uint32(s)) }

// Below returns how many of the set's cells come before cell.
func (s Set) Below(cell int) int { return (s & (1<<cell - 1)).Len() }

// Each yields the cells in ascending order.
func (s Set) Each(yield func(cell int) bool) {
	for ; s != 0 && yield(s.First()); s &= s - 1 {
	}
}

// Slice returns the cells in ascending order.
func (s Set) Slice() []int { return slices.Collect(s.Each) }

// All returns the set of every cell.
func (g *Grid) All() Set { return g.all }

// Sets yields every set of so many cells in ascending order, by Gosper's rule.
func (g *Grid) Sets(cells int) iter.Seq[Set] {
	return func(yield func(Set) bool) {
		for set := Set(1)<<cells - 1; set < 1<<g.Cells() && yield(set); {
			carried := set + set&-set
			set = carried | (set^carried)>>(2+set.First())
		}
	}
}

// Around returns the cells of s and those next to them.
func (g *Grid) Around(s Set) Set {
	return (s | s&g.notLeft>>1 | s&g.notRight<<1 | s>>g.Width | s<<g.Width) & g.all
}

// Into returns, for each move, the cells from which it leads into s.
func (g *Grid) Into(s Set) [4]Set {
	return [4]Set{s << g.Width & g.all, s & g.notRight << 1, s & g.notLeft >> 1, s >> g.Width}
}

// Region returns the cells that can be reached from cell without entering walls.
func (g *Grid) Region(walls Set, cell int) Set {
	region := Set(1) << cell
	for {
		grown := g.Around(region) &^ walls
		if grown == region {
			return region
		}
		region = grown
	}
}
