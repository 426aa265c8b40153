package heuristic

import (
	"runtime"

	"taquin/internal/table/compressed"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
)

// compressedTables is the evaluator of views whose slots read compressed tables. Its memo is each slot's value.
type compressedTables struct {
	*lookup.Heuristic
	tables []*compressed.Table // by slot
}

func newCompressed(views *lookup.Heuristic, tables map[pattern.ID]*compressed.Table) Evaluator {
	h := &compressedTables{Heuristic: views}
	for _, slot := range views.Slots {
		h.tables = append(h.tables, tables[slot.Table.ID])
	}
	return h
}

func (h *compressedTables) MemoSize() int { return len(h.Slots) }

func (h *compressedTables) value(number int, cellOf *lookup.Positions) uint8 {
	slot, table := &h.Slots[number], h.tables[number]
	run, distance := table.Locate(slot.Tiles, (*[32]uint8)(cellOf), &slot.Frame)
	value := uint8(distance) + table.Data[run]
	runtime.KeepAlive(table)
	return value
}

func (h *compressedTables) Evaluate(tiles []uint8, memo []byte) int {
	cellOf := lookup.PositionsOf(tiles)
	for number := range h.Slots {
		memo[number] = h.value(number, &cellOf)
	}
	return h.Max(memo)
}

func (h *compressedTables) Children(parent *Parent, targets []uint8, values []int, memos []byte) {
	cellOf := lookup.PositionsOf(parent.Tiles)
	for i, target := range targets {
		tile, memo := parent.Tiles[target], memos[i*len(h.Slots):][:len(h.Slots)]
		copy(memo, parent.Memo)
		cellOf[tile] = uint8(parent.Blank)
		for _, number := range h.SlotsWith(tile) {
			memo[number] = h.value(number, &cellOf)
		}
		cellOf[tile] = target
		values[i] = h.Max(memo)
	}
}
