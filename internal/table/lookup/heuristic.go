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
	// holders lists the slots of each tile.
	holders [grid.MaxCells][]int
}

// Slot is one pattern of the board, and the table that serves it.
type Slot struct {
	Table *pattern.Table
	// Cells are the goal cells of its tiles.
	Cells grid.Set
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
	addView := func(patterns []grid.Set, isMirrored bool) {
		var slots []Slot
		for _, cells := range patterns {
			if isMirrored {
				cells = mirror.Apply(cells)
			}
			slots = append(slots, newSlot(tables, cells))
		}
		h.addView(slots, isMirrored)
	}
	for _, patterns := range tables.partitions {
		addView(patterns, false)
		if mirrored && exists {
			addView(patterns, true)
		}
	}
	return h
}

// WithViews returns a heuristic with other views.
func (h *Heuristic) WithViews(views [][]Slot) *Heuristic {
	other := &Heuristic{Goal: h.Goal, Grid: h.Grid, Classic: h.Classic}
	for _, slots := range views {
		other.addView(slots, false)
	}
	return other
}

// addView adds the view and its slots, unless the heuristic has them.
func (h *Heuristic) addView(slots []Slot, mirrored bool) {
	view := View{Mirrored: mirrored}
	for _, slot := range slots {
		number := slices.IndexFunc(h.Slots, func(s Slot) bool {
			return s.Table == slot.Table && s.Cells == slot.Cells && slices.Equal(s.Tiles, slot.Tiles)
		})
		if number < 0 {
			number, h.Slots = len(h.Slots), append(h.Slots, slot)
			for _, tile := range slot.Tiles {
				h.holders[tile] = append(h.holders[tile], number)
			}
		}
		view.Slots = append(view.Slots, number)
		for _, tile := range slot.Tiles {
			view.SlotOf[tile] = uint8(number)
		}
	}
	if !slices.ContainsFunc(h.Views, func(v View) bool { return v.SlotOf == view.SlotOf }) {
		h.Views = append(h.Views, view)
	}
}

func newSlot(tables *Tables, cells grid.Set) Slot {
	id, frame := tables.identify(cells)
	return slotOn(grid.Tiles(tables.goal), cells, tables.loaded[id], frame.Cell)
}

func slotOn(goal []uint8, cells grid.Set, table *pattern.Table, frame [grid.MaxCells]uint8) Slot {
	slot := Slot{Table: table, Cells: cells, Frame: frame, Tiles: make([]uint8, cells.Len())}
	for cell := range cells.Each {
		slot.Tiles[table.ID.Cells.Below(int(frame[cell]))] = goal[cell]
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
	return Values(h.Slots, tiles, values)
}

// Values fills values with each of some slots' value on a solvable board.
func Values(slots []Slot, tiles []uint8, values []uint8) error {
	cellOf := PositionsOf(tiles)
	// More walks at a time than this would overlap no more misses.
	var buffer [16]pattern.Descent
	for first := 0; first < len(slots); first += len(buffer) {
		walks := buffer[:min(len(buffer), len(slots)-first)]
		for i := range walks {
			slot := &slots[first+i]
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

// SlotsWith returns the numbers of the slots that hold a tile.
func (h *Heuristic) SlotsWith(tile uint8) []int { return h.holders[tile] }

// Tables returns each table once.
func (h *Heuristic) Tables() (tables []*pattern.Table) {
	for _, slot := range h.Slots {
		if !slices.Contains(tables, slot.Table) {
			tables = append(tables, slot.Table)
		}
	}
	return tables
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
