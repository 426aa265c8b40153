package colour

import (
	"encoding/binary"
	"runtime"

	"taquin/internal/grid"
	"taquin/internal/table"
)

// Heuristic is a plan with its tables. It is read-only.
type Heuristic struct {
	Slots []Slot
	Views []View
}

// Slot is one lookup.
type Slot struct {
	Table *Table
	// Colour is by tile, and Unit by cell of the board as it is played.
	Colour [32]uint8
	Unit   [32]uint64
}

// View is the sum of the slots from First up to End.
type View struct {
	First, End int
	// SlotOf gives the one slot whose value a tile's move can change, or any of the view's if none.
	SlotOf [32]uint8
}

// NewHeuristic puts a plan together with its tables, which are given by name.
func NewHeuristic(plan Plan, tables map[string]*table.Contents) *Heuristic {
	h := new(Heuristic)
	for _, lookups := range plan.Views {
		view := View{First: len(h.Slots), End: len(h.Slots) + len(lookups)}
		for _, l := range lookups {
			slot := Slot{Table: tables[l.ID.Name()].Owner.(*Table), Colour: l.Colour}
			for cell := range l.ID.Size.Cells() {
				slot.Unit[cell] = slot.Table.unitOf(int(l.Cell[cell]))
			}
			for tile := range grid.MaxCells {
				if len(h.Slots) == view.First || l.ID.Costs[l.Colour[tile]] > 0 {
					view.SlotOf[tile] = uint8(len(h.Slots))
				}
			}
			h.Slots = append(h.Slots, slot)
		}
		if len(lookups) > 0 {
			h.Views = append(h.Views, view)
		}
	}
	return h
}

// Word returns a board as the slot paints it.
func (s *Slot) Word(tiles []uint8) (word uint64) {
	for cell, tile := range tiles {
		word += uint64(s.Colour[tile&31]) * s.Unit[cell&31]
	}
	return word
}

// Value returns the slot's value for a solvable board.
func (s *Slot) Value(word uint64) int {
	defer runtime.KeepAlive(s.Table)
	return s.Table.value(word)
}

// MemoSize has room for the value of each view that is a relative table.
func (h *Heuristic) MemoSize() int { return 2 * len(h.Views) }

// Value returns the greatest of the views.
func (h *Heuristic) Value(tiles []uint8, near, memo []byte) (most int) {
	for i, view := range h.Views {
		sum := 0
		for number := view.First; number < view.End; number++ {
			slot := &h.Slots[number]
			t, word := slot.Table, slot.Word(tiles)
			if t.Bits == 2 && near != nil {
				sum += Follow(int(binary.LittleEndian.Uint16(near[2*i:])), t.read(t.Rank(word)))
			} else {
				sum += t.value(word)
			}
		}
		binary.LittleEndian.PutUint16(memo[2*i:], uint16(sum))
		most = max(most, sum)
	}
	runtime.KeepAlive(h)
	return most
}
