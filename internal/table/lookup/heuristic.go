package lookup

import (
	"slices"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// MaxViews is the most views of a heuristic: each partition and its mirror image.
const MaxViews = 2 * MaxPartitions

// Heuristic is the greatest of its views' sums. It is read-only.
type Heuristic struct {
	Goal    puzzle.Board
	Grid    *grid.Grid
	Classic bool
	// Slots are the distinct patterns of all views.
	Slots []Slot
	Views []View
}

// Slot is one pattern of the board, and the table that serves it.
type Slot struct {
	Table *pattern.Table
	// Frame gives, for each cell of the board, that cell in the table's frame.
	Frame [grid.MaxCells]uint8
	// Tiles lists the board's tiles in the table's order.
	Tiles []uint8
}

// View is a partition of all the tiles into slots. A move changes one of its slots.
type View struct {
	Slots  []int
	SlotOf [grid.MaxCells]uint8 // by tile
	// Mirrored reports that the view is a partition's mirror image.
	Mirrored bool
}

// New returns the heuristic of the tables. Looking a partition up on the mirrored
// board is the same as looking the mirrored partition up on the board, so the
// mirrored lookup is one more view over the same tables.
func New(tables *Tables, mirrored bool) *Heuristic {
	goal := tables.goal
	h := &Heuristic{Goal: goal, Grid: grid.New(goal.Size()), Classic: tables.classic}
	mirror, exists := grid.Mirror(goal.Size(), goal.Blank())
	slotOf := map[grid.Set]int{}
	addView := func(patterns []grid.Set, isMirrored bool) {
		view := View{Mirrored: isMirrored}
		for _, cells := range patterns {
			if isMirrored {
				cells = mirror.Apply(cells)
			}
			if _, known := slotOf[cells]; !known {
				slotOf[cells] = len(h.Slots)
				h.Slots = append(h.Slots, newSlot(tables, cells))
			}
			view.Slots = append(view.Slots, slotOf[cells])
			for cell := range cells.Each {
				view.SlotOf[goal.Tile(cell)] = uint8(slotOf[cells])
			}
		}
		if !slices.ContainsFunc(h.Views, func(v View) bool { return v.SlotOf == view.SlotOf }) {
			h.Views = append(h.Views, view)
		}
	}
	for _, patterns := range tables.partitions {
		addView(patterns, false)
		if mirrored && exists {
			addView(patterns, true)
		}
	}
	return h
}

func newSlot(tables *Tables, cells grid.Set) Slot {
	id, frame := tables.identify(cells)
	slot := Slot{Table: tables.loaded[id], Frame: frame.Cell, Tiles: make([]uint8, cells.Len())}
	for cell := range cells.Each {
		slot.Tiles[id.Cells.Below(int(frame.Cell[cell]))] = uint8(tables.goal.Tile(cell))
	}
	return slot
}

// Positions gives the cell of each tile.
type Positions [32]uint8

// PositionsOf inverts a board's tiles.
func PositionsOf(tiles []uint8) (cellOf Positions) {
	for cell, tile := range tiles {
		cellOf[tile&31] = uint8(cell)
	}
	return cellOf
}

// Locate returns the cells and the rank of the slot's tiles, in the table's frame.
func (s *Slot) Locate(cellOf *Positions) (pattern.Key, int) {
	cells, rank := pattern.Locate(s.Tiles, (*[32]uint8)(cellOf), &s.Frame)
	return s.Table.Index.Key(cells), rank
}

// Values fills values with each slot's value on a solvable board.
func (h *Heuristic) Values(tiles []uint8, values []uint8) error {
	cellOf := PositionsOf(tiles)
	// More walks at a time than this would overlap no more misses.
	var buffer [16]pattern.Descent
	for first := 0; first < len(h.Slots); first += len(buffer) {
		walks := buffer[:min(len(buffer), len(h.Slots)-first)]
		for i := range walks {
			slot := &h.Slots[first+i]
			walks[i].Table = slot.Table
			placing := &walks[i].Placing
			placing.Cells, placing.Blank = 0, int(slot.Frame[cellOf[0]])
			for number, tile := range slot.Tiles {
				cell := slot.Frame[cellOf[tile]]
				placing.Cells |= 1 << cell
				placing.Tile[cell] = uint8(number)
			}
		}
		if err := pattern.Descend(walks); err != nil {
			return err
		}
		for i := range walks {
			values[first+i] = uint8(walks[i].Value)
		}
	}
	return nil
}

// Sum returns the view's value, given each slot's.
func (v *View) Sum(values []uint8) (sum int) {
	for _, slot := range v.Slots {
		sum += int(values[slot])
	}
	return sum
}

// Max returns the heuristic's value, given each slot's.
func (h *Heuristic) Max(values []uint8) (value int) {
	for i := range h.Views {
		value = max(value, h.Views[i].Sum(values))
	}
	return value
}
