package pattern

import (
	"context"
	"encoding/binary"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// Starts returns where each cohort begins among a table's [Table.Values]: for each set
// of cells in ascending order, and each cell of the blank. It is -1 for a cell of the set.
func (x *Index) Starts() (starts []int64) {
	for set := range x.Sets {
		for blank := range x.Grid.Cells() {
			start := int64(-1)
			if !set.Has(blank) {
				start = int64(x.Cohort(x.Key(set), blank)) * int64(factorial(x.shape.tiles))
			}
			starts = append(starts, start)
		}
	}
	return starts
}

// Values fills values with a byte for each entry, cohort by cohort and in the order of
// the ranks: its value, or [Unreachable].
//
// A zero-aware table gives only the change of value along a move. So the goal's cohort is
// found by descents, and each other one follows from a neighbour that is already known.
func (t *Table) Values(ctx context.Context, values []byte) error {
	if t.ID.Classic {
		copy(values, t.Data)
		return nil
	}
	type place struct {
		set   grid.Set
		blank int
	}
	x, orders := t.Index, factorial(t.ID.Tiles())
	cohortOf := func(p place) int { return x.Cohort(x.Key(p.set), p.blank) }
	known, ranks := make([]bool, x.Cohorts()), map[span][]int32{}
	queue := []place{{t.ID.Cells, t.ID.Region.First()}}
	known[cohortOf(queue[0])] = true
	t.spreadBits(ctx, values)
	t.descendAtGoal(values[cohortOf(queue[0])*orders:][:orders])
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		at := queue[0]
		source := values[cohortOf(at)*orders:][:orders]
		for m, cells := range x.Grid.Into(x.Grid.Region(at.set, at.blank)) {
			for from := range (cells & at.set).Each {
				to := int(x.Grid.Next[from][puzzle.Move(m)])
				next := place{at.set ^ grid.SetOf(from, to), from}
				cohort, back := cohortOf(next), spanOf(next.set, to, from)
				if known[cohort] {
					continue
				}
				if ranks[back] == nil {
					ranks[back] = ranksAfter(back, t.ID.Tiles())
				}
				t.followCohort(values[cohort*orders:][:orders], source, ranks[back])
				known[cohort], queue = true, append(queue, next)
			}
		}
	}
	return ctx.Err()
}

func (t *Table) descendAtGoal(values []byte) {
	order, cells := make([]uint8, t.ID.Tiles()), t.ID.Cells.Slice()
	var walk [1]Descent
	for rank := range values {
		unrank(rank, order)
		walk[0] = Descent{Table: t, Placing: Placing{Cells: t.ID.Cells, Blank: t.ID.Region.First()}}
		for i, cell := range cells {
			walk[0].Placing.Tile[cell] = order[i]
		}
		values[rank] = Unreachable
		if Descend(walk[:]) == nil {
			values[rank] = byte(walk[0].Value)
		}
	}
}

// spreadBits gives each entry's byte what is stored for it. It goes by squares of
// ranks and cohorts, since one cohort's bits lie a cache line or more apart.
func (t *Table) spreadBits(ctx context.Context, values []byte) {
	const side = 64 // a row's length is a multiple of it
	x, orders := t.Index, factorial(t.ID.Tiles())
	var square [side]uint64
	for cohort := 0; cohort < x.Cohorts() && ctx.Err() == nil; cohort += side {
		for rank := 0; rank < orders; rank += side {
			rows := square[:min(side, orders-rank)]
			for i := range rows {
				rows[i] = binary.LittleEndian.Uint64(t.Data[((rank+i)*x.RankStride+cohort)/8:])
			}
			for column := range min(side, x.Cohorts()-cohort) {
				bytes := values[(cohort+column)*orders+rank:][:len(rows)]
				for i, row := range rows {
					bytes[i] = byte(row>>(column&(side-1))) & 1
				}
			}
		}
	}
}

// followCohort turns a cohort's stored bits into values, by those of a neighbour in which each rank becomes ranks[rank].
func (t *Table) followCohort(values, neighbour []byte, ranks []int32) {
	for rank, before := range ranks {
		value := neighbour[before]
		if value != Unreachable {
			value = t.Follow(value, values[rank])
		}
		values[rank] = value
	}
}

// ranksAfter returns what a move makes of each rank.
func ranksAfter(move span, tiles int) []int32 {
	ranks, order := make([]int32, factorial(tiles)), make([]uint8, tiles)
	for rank := range ranks {
		unrank(rank, order)
		move.apply(order)
		ranks[rank] = int32(Rank(order))
	}
	return ranks
}
