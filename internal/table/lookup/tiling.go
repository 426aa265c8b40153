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

// MorePatterns is the most that a catalogue's views have beyond the patterns of the given views.
const MorePatterns = 1

// Companions lists the small tables that, with the given ones, make up views of up to so many
// patterns for some goal. The smallest come first.
func Companions(size puzzle.Size, given []pattern.ID, patterns int) []pattern.ID {
	g, largest := grid.New(size), 0
	for _, id := range given {
		largest = max(largest, id.Tiles())
	}
	connected, placed := connectedSets(g, largest), placingsOf(size, given)
	found := map[pattern.ID]bool{}
	for blank := range g.Cells() {
		if !isLeastImage(size, blank) {
			continue
		}
		sets := slices.DeleteFunc(slices.Clone(connected), func(cells grid.Set) bool { return cells.Has(blank) })
		for _, p := range placed {
			if p.region.Has(blank) && !slices.Contains(sets, p.cells) {
				sets = append(sets, p.cells)
			}
		}
		used := make([]bool, len(sets))
		for _, number := range slices.Concat(tilings(sets, g.All()&^grid.SetOf(blank), patterns)...) {
			if !used[number] {
				id, _ := pattern.Identify(size, sets[number], blank, false)
				used[number], found[id] = true, true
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

// isLeastImage picks one of each class of cells that turns and flips exchange.
func isLeastImage(size puzzle.Size, cell int) bool {
	for _, s := range grid.Symmetries(size) {
		if s.Image == size && int(s.Cell[cell]) < cell {
			return false
		}
	}
	return true
}

// connectedSets lists the sets of up to so many cells that are in one piece and small enough for a companion.
func connectedSets(g *grid.Grid, most int) (sets []grid.Set) {
	for tiles := 1; tiles <= most && (pattern.ID{Size: g.Size, Cells: 1<<tiles - 1}).Placings() <= mostPlacings; tiles++ {
		for cells := range g.Sets(tiles) {
			if g.Region(g.All()&^cells, cells.First()) == cells {
				sets = append(sets, cells)
			}
		}
	}
	return sets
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
			if rest := left &^ sets[number]; sets[number]&^left == 0 && rest.Len() <= (count-len(taken)-1)*largest {
				extend(append(taken, number), rest)
			}
		}
	}
	for ; ways == nil && count <= all.Len(); count++ {
		extend(make([]uint16, 0, count), all)
	}
	return ways
}
