package lookup

import (
	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// Tree is some boards, each but the first one move from an earlier one. One bit an entry gives
// only the change of a value, so this is the cheap way to read many slots on many boards.
// It is not for concurrent use.
type Tree struct {
	grid    *grid.Grid
	boards  []Positions
	parents []int32
	// movedBy lists, for each tile, the boards that a move of it leads to.
	movedBy [grid.MaxCells][]int32

	reads   []int32
	keys    []pattern.Key
	entries []uint64
	stored  []uint8
	values  []uint8
}

// NewTree returns the tree of one board, which has the number 0.
func NewTree(g *grid.Grid, tiles []uint8) *Tree {
	return &Tree{grid: g, boards: []Positions{PositionsOf(tiles)}, parents: []int32{0}}
}

// Add returns the number of a new board, which a legal move makes of an earlier one.
func (t *Tree) Add(parent int32, m puzzle.Move) int32 {
	number, cellOf := int32(len(t.boards)), t.boards[parent]
	target, tile := t.grid.Next[cellOf[0]][m], 1
	for cellOf[tile] != target {
		tile++
	}
	cellOf[tile], cellOf[0] = cellOf[0], target
	t.boards, t.parents, t.movedBy[tile] = append(t.boards, cellOf), append(t.parents, parent), append(t.movedBy[tile], number)
	return number
}

// Follow returns a zero-aware slot's value on each board, given that on the first. They are valid until the next call.
func (t *Tree) Follow(slot *Slot, first uint8) []uint8 {
	n := len(t.boards)
	if len(t.values) != n {
		t.keys, t.entries, t.stored, t.values = make([]pattern.Key, n), make([]uint64, n), make([]uint8, n), make([]uint8, n)
	}
	t.reads = t.reads[:0]
	for _, tile := range slot.Tiles {
		t.reads = append(t.reads, t.movedBy[tile]...)
	}
	// Each kind of read has a short loop of its own, so that its cache misses overlap.
	table, entries := slot.Table, t.entries[:len(t.reads)]
	for i, board := range t.reads {
		key, rank := slot.Locate(&t.boards[board])
		t.keys[i], entries[i] = key, uint64(rank*table.Index.RankStride)
	}
	data := machine.BitAddress(table.Data)
	for i, board := range t.reads {
		entries[i] += data + uint64(table.Index.Cohort(t.keys[i], int(slot.Frame[t.boards[board][0]])))
	}
	machine.PrefetchBits(entries)
	clear(t.stored)
	for i, board := range t.reads {
		t.stored[board] = 1 + table.Read(int(entries[i]-data))
	}
	values := t.values
	values[0] = first
	for board, parent := range t.parents {
		value := values[parent]
		values[board] = value + changes[t.stored[board]%4][value%4]
	}
	return values
}

// changes is [pattern.Table.Follow] without a branch. It is indexed by 1 plus the
// stored bit, or by 0 if the slot's tiles stay, and by the low bits of the earlier value.
var changes = [4][4]uint8{1: {1, 0xff, 0xff, 1}, 2: {0xff, 1, 1, 0xff}}
