package lookup

import (
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// Catalogue is all the views that some zero-aware tables give of one goal (Clausecker and Reinefeld,
// 2019, use the word). A table depends on its cells and the blank's region, not on the tiles' numbers,
// so a catalogue serves every goal with the blank in the same cell: see [Relabel].
type Catalogue struct {
	// Goal has its tiles in order.
	Goal  puzzle.Board
	Grid  *grid.Grid
	Slots []Slot
	// Views lists the slots of each view. There are far more than a search can read.
	Views [][]uint16
}

// NewCatalogue divides the tiles in every way into so many patterns that the tables serve.
func NewCatalogue(size puzzle.Size, blank int, tables []*pattern.Table, patterns int) *Catalogue {
	tiles := make([]int, size.Cells()-1)
	for i := range tiles {
		tiles[i] = i + 1
	}
	goal, _ := puzzle.NewBoard(size, slices.Insert(tiles, blank, 0)) // each tile is there once
	c := &Catalogue{Goal: goal, Grid: grid.New(size)}
	ids := make([]pattern.ID, len(tables))
	for i, table := range tables {
		ids[i] = table.ID
	}
	var placed []placing
	var sets []grid.Set
	known := map[grid.Set]bool{}
	for _, p := range placingsOf(size, ids) {
		if p.region.Has(blank) && !known[p.cells] {
			placed, sets, known[p.cells] = append(placed, p), append(sets, p.cells), true
		}
	}
	c.Views = tilings(sets, c.Grid.All()&^grid.SetOf(blank), patterns)
	slotOf := slices.Repeat([]int{-1}, len(sets))
	for _, view := range c.Views {
		for i, number := range view {
			if slotOf[number] < 0 {
				p := &placed[number]
				slotOf[number] = len(c.Slots)
				c.Slots = append(c.Slots, slotOn(grid.Tiles(goal), p.cells, tables[p.table], p.frame))
			}
			view[i] = uint16(slotOf[number])
		}
	}
	return c
}

// View returns the slots of a view, for a goal with the blank in the catalogue's cell.
func (c *Catalogue) View(number int32, goal []uint8) (slots []Slot) {
	for _, number := range c.Views[number] {
		slot := &c.Slots[number]
		slots = append(slots, slotOn(goal, slot.Cells, slot.Table, slot.Frame))
	}
	return slots
}

// Relabel renames a board's tiles as it would take to turn its goal into another
// with the blank in the same cell. The same moves then solve it.
func Relabel(tiles, goal []uint8, other puzzle.Board) []uint8 {
	home, renamed := PositionsOf(goal), make([]uint8, len(tiles))
	for cell, tile := range tiles {
		renamed[cell] = uint8(other.Tile(int(home[tile])))
	}
	return renamed
}
