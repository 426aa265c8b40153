package pattern

import (
	"slices"

	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/table"
)

// Unreachable is the value, in a classic table, of an entry that no moves lead to.
const Unreachable = 0xff

// Table is a pattern database in memory. It is read-only once filled.
//
// A classic table has one byte an entry: the value. A zero-aware one has one bit:
// bit 1 of the value. That is enough to follow the value along a path, because
// each move of a pattern tile changes it by exactly 1.
type Table struct {
	ID    ID
	Index *Index
	table.Contents
}

// NewTable returns a table whose data is all zero.
func NewTable(id ID, indexes *Indexes) (*Table, error) {
	t := &Table{ID: id, Index: indexes.For(id)}
	return t, t.Allocate(t, t.Index.Entries(), t.Index.Bytes(), 0)
}

// Pack returns some tables with the small ones copied into one block, which can have huge pages.
// That makes a search a tenth faster. The copies must not be freed.
func Pack(tables []*Table) ([]*Table, error) {
	const small, cacheLine = 2 << 20, 64
	room := func(t *Table) int { return (len(t.Data) + table.Overread + cacheLine - 1) / cacheLine * cacheLine }
	total := 0
	for _, t := range tables {
		if room(t) < small {
			total += room(t)
		}
	}
	block, err := machine.Allocate(total)
	if err != nil {
		return nil, err
	}
	packed, free := slices.Clone(tables), block.Bytes
	for i, t := range tables {
		if room(t) < small {
			packed[i] = &Table{ID: t.ID, Index: t.Index, Contents: table.Contents{Data: free[:copy(free, t.Data)], Block: block}}
			free = free[room(t):]
		}
	}
	return packed, nil
}

// Entry returns the number of the entry with the tiles on key's cells.
func (t *Table) Entry(key Key, blank, rank int) int {
	return t.Index.Cohort(key, blank)*t.Index.CohortStride + rank*t.Index.RankStride
}

// Read returns what is stored for an entry: a value, or one bit.
func (t *Table) Read(entry int) uint8 {
	if t.ID.Classic {
		return t.Data[entry]
	}
	return t.Data[entry>>3] >> (entry & 7) & 1
}

// Follow returns an entry's value from what is stored for it and from the value
// of an entry that is one move away.
func (t *Table) Follow(neighbour, stored uint8) uint8 {
	if t.ID.Classic {
		return stored
	}
	falls := ((neighbour+1)>>1 ^ stored) & 1
	return neighbour + 1 - 2*falls
}

// Placing is where a pattern's tiles and the blank are, in the table's frame.
type Placing struct {
	Cells grid.Set
	// Tile gives the tile on each of Cells.
	Tile  [grid.MaxCells]uint8
	Blank int
}

// Rank returns the rank of the order in which the tiles lie.
func (p *Placing) Rank() int {
	var order [MaxTiles]uint8
	count := 0
	for cells := p.Cells; cells != 0; cells &= cells - 1 {
		order[count] = p.Tile[cells.First()]
		count++
	}
	return Rank(order[:count])
}

// rankChange returns how the rank changes when the tile on from slides to to.
func (p *Placing) rankChange(from, to int) int {
	change := 0
	between := grid.Set(1)<<max(from, to) - grid.Set(2)<<min(from, to)
	for passed := p.Cells & between; passed != 0; passed &= passed - 1 {
		change += Pass(int(p.Tile[from]), int(p.Tile[passed.First()]))
	}
	if to < from {
		return -change
	}
	return change
}
