package lookup

import (
	"cmp"
	"maps"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// mostPlacings is the size of the largest companion: 5 tiles of the 24-puzzle, which take 1 MB.
const mostPlacings = 8e6

// Companions lists the small tables that fill the gaps between some given ones: those of all
// connected patterns, with the blank in any region. The smallest come first.
func Companions(given []pattern.ID) []pattern.ID {
	size := given[0].Size
	g, found := grid.New(size), map[pattern.ID]bool{}
	largest := slices.MaxFunc(given, func(a, b pattern.ID) int { return a.Tiles() - b.Tiles() }).Tiles()
	for tiles := 1; tiles <= largest && (pattern.ID{Size: size, Cells: 1<<tiles - 1}).Placings() <= mostPlacings; tiles++ {
		for cells := range g.Sets(tiles) {
			if g.Region(g.All()&^cells, cells.First()) != cells {
				continue
			}
			for free := g.All() &^ cells; free != 0; free &^= g.Region(cells, free.First()) {
				id, _ := pattern.Identify(size, cells, free.First(), false)
				found[id] = true
			}
		}
	}
	for _, id := range given {
		delete(found, id)
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b pattern.ID) int {
		return cmp.Or(cmp.Compare(a.Tiles(), b.Tiles()), cmp.Compare(a.Cells, b.Cells), cmp.Compare(a.Region, b.Region))
	})
}

// placing is a table, turned so that it serves some cells of the board.
type placing struct {
	// table is a position in a list.
	table int
	// It serves the goals whose blank is in region.
	cells, region grid.Set
	frame         [grid.MaxCells]uint8
}

// placingsOf lists every place where a turn or a flip of the board puts one of the tables.
func placingsOf(size puzzle.Size, ids []pattern.ID) (all []placing) {
	for _, s := range grid.Symmetries(size) {
		for i, id := range ids {
			if s.Image != id.Size {
				continue
			}
			p := placing{table: i, frame: s.Cell}
			for cell, image := range s.Cell[:size.Cells()] {
				p.cells |= id.Cells >> image & 1 << cell
				p.region |= id.Region >> image & 1 << cell
			}
			all = append(all, p)
		}
	}
	return all
}

// tilings lists the ways to divide some cells into so many of the sets, or
// into fewer. If there is no such way it allows more. A way lists the sets' positions.
func tilings(sets []grid.Set, all grid.Set, count int) (ways [][]uint16) {
	var byFirst [grid.MaxCells][]uint16
	numbers, largest := map[grid.Set]uint16{}, 0
	for i, cells := range sets {
		byFirst[cells.First()] = append(byFirst[cells.First()], uint16(i))
		numbers[cells], largest = uint16(i), max(largest, cells.Len())
	}
	var extend func(taken []uint16, left grid.Set)
	extend = func(taken []uint16, left grid.Set) {
		if last, fits := numbers[left]; fits {
			ways = append(ways, slices.Concat(taken, []uint16{last}))
			return
		}
		for i := 0; len(taken)+1 < count && i < len(byFirst[left.First()]); i++ {
			number := byFirst[left.First()][i]
			rest := left &^ sets[number]
			if sets[number]&^left == 0 && rest.Len() <= (count-len(taken)-1)*largest {
				extend(append(taken, number), rest)
			}
		}
	}
	for ; ways == nil && count <= all.Len(); count++ {
		extend(make([]uint16, 0, count), all)
	}
	return ways
}
