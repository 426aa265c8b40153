package pattern

import (
	"context"
	"encoding/binary"

	"golang.org/x/sync/errgroup"
)

// transpose fills a zero-aware table from bits that lie cohort by cohort.
// A build needs a cohort's entries together, and a solver needs a rank's.
func (t *Table) transpose(ctx context.Context, bits []byte, layout wordLayout, threads int) error {
	cohortBytes := wordBytes * wordsOf(t.ID.Tiles())
	// A band of this many ranks reads whole cache lines, and a thread writes whole rows.
	const bandRanks = 512
	ranks, cohorts, rowBytes := factorial(t.ID.Tiles()), t.Index.Cohorts(), t.Index.RowBytes()
	var group errgroup.Group
	group.SetLimit(threads)
	for band := 0; band < ranks && ctx.Err() == nil; band += bandRanks {
		group.Go(func() error {
			var rows [bandRanks]int
			for i := range min(bandRanks, ranks-band) {
				rows[i] = layout.rank(band+i) * rowBytes
			}
			for cohort := 0; cohort < cohorts; cohort += BlockBits {
				for rank := band; rank < min(band+bandRanks, ranks); rank += BlockBits {
					var block [BlockBits]uint64
					for i := range min(BlockBits, cohorts-cohort) {
						block[i] = binary.LittleEndian.Uint64(bits[(cohort+i)*cohortBytes+rank/8:])
					}
					TransposeBlock(&block)
					for i := range min(BlockBits, ranks-rank) {
						binary.LittleEndian.PutUint64(t.Data[rows[rank-band+i]+cohort/8:], block[i])
					}
				}
			}
			return nil
		})
	}
	_ = group.Wait() // no band fails
	return ctx.Err()
}
