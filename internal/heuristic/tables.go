package heuristic

import (
	"runtime"

	"taquin/internal/grid"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
)

func ofTables(loaded *tableset.Loaded, size puzzle.Size) Estimator {
	if loaded.Colours != nil {
		return Infallible(&bound{grid.New(size), loaded.Colours.MemoSize(), loaded.Colours.Value})
	}
	if loaded.Variant == nil {
		return Infallible(Tables(loaded.Patterns))
	}
	type key struct{}
	return tableset.Derive(loaded, key{}, func() Estimator { return ofVariant(loaded.Variant) })
}

// Tables returns the evaluator of pattern databases. Its memo is each slot's value.
func Tables(views *lookup.Heuristic) Evaluator { return tables{views} }

type tables struct{ *lookup.Heuristic }

// MemoSize returns the number of slots.
func (h tables) MemoSize() int { return len(h.Slots) }

// Evaluate returns the value of a solvable board, and 0 for one that has none.
func (h tables) Evaluate(tiles []uint8, memo []byte) int {
	if h.Values(tiles, memo) != nil {
		return 0
	}
	return h.Max(memo)
}

// Children takes each step for all lookups before the next, so that the cache misses
// overlap: those in the index, and then those in the tables.
func (h tables) Children(parent *Parent, targets []uint8, values []int, memos []byte) {
	var probes [4 * lookup.MaxViews]struct {
		key                 pattern.Key
		slot, blank, stored uint8
		place               int // the rank, and then the entry
	}
	cellOf := lookup.PositionsOf(parent.Tiles)
	count := 0
	for _, target := range targets {
		tile := parent.Tiles[target]
		cellOf[tile] = uint8(parent.Blank)
		for v := range h.Views {
			number := h.Views[v].SlotOf[tile]
			slot, p := &h.Slots[number], &probes[count]
			p.key, p.place = slot.Locate(&cellOf)
			p.slot, p.blank = number, slot.Frame[target]
			count++
		}
		cellOf[tile] = target
	}
	for i := range probes[:count] {
		p := &probes[i]
		p.place = h.Slots[p.slot].Table.Entry(p.key, int(p.blank), p.place)
	}
	for i := range probes[:count] {
		probes[i].stored = h.Slots[probes[i].slot].Table.Read(probes[i].place)
	}
	for child := range targets {
		memo := memos[child*len(h.Slots):][:len(h.Slots)]
		copy(memo, parent.Memo)
		for _, probe := range probes[child*len(h.Views):][:len(h.Views)] {
			memo[probe.slot] = h.Slots[probe.slot].Table.Follow(parent.Memo[probe.slot], probe.stored)
		}
		values[child] = h.Max(memo)
	}
	runtime.KeepAlive(h.Heuristic)
}
