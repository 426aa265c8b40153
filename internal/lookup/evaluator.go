package lookup

import (
	"runtime"

	"taquin/internal/heuristic"
)

// A Heuristic is a heuristic.Evaluator whose memo is each slot's value.
var _ heuristic.Evaluator = (*Heuristic)(nil)

// MemoSize returns the number of slots.
func (h *Heuristic) MemoSize() int { return len(h.Slots) }

// Evaluate returns the value of a solvable board, and 0 for one that has none.
func (h *Heuristic) Evaluate(tiles []uint8, memo []byte) int {
	if h.Values(tiles, memo) != nil {
		return 0
	}
	return h.Max(memo)
}

// Children finds every entry first and reads them afterwards, so that the cache misses overlap.
func (h *Heuristic) Children(parent *heuristic.Parent, targets []uint8, values []int, memos []byte) {
	var probes [4 * MaxViews]struct {
		entry  int
		slot   uint8
		stored uint8
	}
	cellOf := PositionsOf(parent.Tiles)
	count := 0
	for _, target := range targets {
		tile := parent.Tiles[target]
		cellOf[tile] = uint8(parent.Blank)
		for v := range h.Views {
			number := h.Views[v].SlotOf[tile]
			slot := &h.Slots[number]
			key, rank := slot.Locate(&cellOf)
			probes[count].entry, probes[count].slot = slot.Table.Entry(key, int(slot.Frame[target]), rank), number
			count++
		}
		cellOf[tile] = target
	}
	for i := range probes[:count] {
		probes[i].stored = h.Slots[probes[i].slot].Table.Read(probes[i].entry)
	}
	for child := range targets {
		memo := memos[child*len(h.Slots):][:len(h.Slots)]
		copy(memo, parent.Memo)
		for _, probe := range probes[child*len(h.Views):][:len(h.Views)] {
			memo[probe.slot] = h.Slots[probe.slot].Table.Follow(parent.Memo[probe.slot], probe.stored)
		}
		values[child] = h.Max(memo)
	}
	runtime.KeepAlive(h)
}
