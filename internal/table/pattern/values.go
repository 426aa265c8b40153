package pattern

import (
	"context"
	"math/bits"

	"taquin/internal/table"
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
// A zero-aware table gives only the change of value along a move, so this searches again as its build did.
func (t *Table) Values(ctx context.Context, values []byte, threads int) error {
	if t.ID.Classic {
		copy(values, t.Data)
		return nil
	}
	orders := factorial(t.ID.Tiles())
	_, err := searchOf(t.ID, t.Index).runIntoBytes(ctx, values, func(n node) int { return int(n.cohort) * orders }, threads, nil)
	return err
}

// runIntoBytes is run that gives each byte the first layer that reaches it. The bytes of a cohort's ranks begin at its start.
func (s *search) runIntoBytes(ctx context.Context, values []byte, start func(node) int, threads int, progress table.Progress) ([]uint64, error) {
	for i := range values {
		values[i] = Unreachable
	}
	s.record = func(n node, layer uint32, gained bitmap) (known int) {
		ranks := values[start(n):]
		for i, first := range s.layout.firstRank {
			for word := gained[i]; word != 0; word &= word - 1 {
				rank := int(first) + bits.TrailingZeros32(word)
				if ranks[rank] == Unreachable {
					ranks[rank] = byte(layer)
				} else {
					known++
				}
			}
		}
		return known
	}
	return s.run(ctx, threads, progress)
}
