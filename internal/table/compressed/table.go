// Package compressed keeps one value, the least, for each run of K entries of a classic
// table (Felner, Korf, Meshulam and Holte, 2007).
//
// Two things keep the loss small. A value is kept as its excess over the tiles' Manhattan
// distance, which changes far less from entry to entry than the value does. And the entries
// are numbered anew, so that those of a run differ mostly in one tile's cell. That is tile 0,
// whose home a table's frame puts nearest to a corner: such a tile is least in the others' way.
package compressed

import (
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table"
	"taquin/internal/table/pattern"
)

// Table is a compressed table in memory. It is read-only once filled.
type Table struct {
	ID ID
	// Contents have a byte for each run.
	table.Contents

	cells int
	// place gives each cell's place on a path that winds through the rows.
	place [grid.MaxCells]uint8
	// distance is indexed by tile and cell.
	distance [pattern.MaxTiles][grid.MaxCells]uint8
}

// ID determines a table's contents.
type ID struct {
	Source pattern.ID
	// Factor is the number of entries in a run.
	Factor int
}

// Bytes returns the length of the table's data.
func (id ID) Bytes() int { return int((id.Source.Placings()-1)/uint64(id.Factor) + 1) }

// NewTable returns a table whose data is all zero.
func NewTable(id ID) (*Table, error) {
	size := id.Source.Size
	t := &Table{ID: id, cells: size.Cells()}
	for cell := range t.cells {
		row, column := cell/size.Width, cell%size.Width
		if row%2 == 1 {
			column = size.Width - 1 - column
		}
		t.place[cell] = uint8(row*size.Width + column)
		for tile, home := range id.Source.Cells.Slice() {
			t.distance[tile][cell] = uint8(size.Distance(cell, home))
		}
	}
	return t, t.Allocate(t, id.Source.Placings(), id.Bytes(), 0)
}

// placing is some of the tiles on their cells, from the greatest down.
type placing struct {
	// number has a digit for each tile: its place among the cells that were still free.
	number   int
	taken    grid.Set // by place
	distance int
}

// grayDigit makes the digit after an odd number count down, so that no step from one number to the next changes two digits.
func grayDigit(before, digit, base int) int {
	if before&1 != 0 {
		return base - 1 - digit
	}
	return digit
}

func (t *Table) with(p placing, tile, cell int) placing {
	place, free := int(t.place[cell]), t.cells-p.taken.Len()
	digit := grayDigit(p.number, place-p.taken.Below(place), free)
	return placing{p.number*free + digit, p.taken | 1<<place, p.distance + int(t.distance[tile][cell])}
}

// Locate returns the run of a board's tiles, and their Manhattan distance. The value
// is that distance plus the run's byte. The arguments are those of [pattern.Locate].
func (t *Table) Locate(tiles []uint8, cellOf *[32]uint8, frame *[grid.MaxCells]uint8) (run, distance int) {
	var p placing
	for i, tile := range slices.Backward(tiles) {
		p = t.with(p, i, int(frame[cellOf[tile&31]]))
	}
	return p.number / t.ID.Factor, p.distance
}
