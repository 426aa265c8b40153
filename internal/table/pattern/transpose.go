package pattern

import (
	"context"
	"encoding/binary"

	"golang.org/x/sync/errgroup"
)

// transpose fills a zero-aware table from the builder's bits.
// The builder needs a cohort's entries together, and a search needs a rank's.
func (b *builder) transpose(ctx context.Context, threads int) error {
	table, bits, cohortBytes := b.table, b.bits, wordBytes*b.words
	// A band of this many ranks reads whole cache lines, and a thread writes whole rows.
	const bandRanks = 512
	ranks, cohorts, rowBytes := factorial(table.ID.Tiles()), table.Index.Cohorts(), table.Index.RowBytes()
	var group errgroup.Group
	group.SetLimit(threads)
	for band := 0; band < ranks && ctx.Err() == nil; band += bandRanks {
		group.Go(func() error {
			var rows [bandRanks]int
			for i := range min(bandRanks, ranks-band) {
				rows[i] = b.layout.rank(band+i) * rowBytes
			}
			for cohort := 0; cohort < cohorts; cohort += BlockBits {
				for rank := band; rank < min(band+bandRanks, ranks); rank += BlockBits {
					var block [BlockBits]uint64
					for i := range min(BlockBits, cohorts-cohort) {
						block[i] = binary.LittleEndian.Uint64(bits[(cohort+i)*cohortBytes+rank/8:])
					}
					TransposeBlock(&block)
					for i := range min(BlockBits, ranks-rank) {
						binary.LittleEndian.PutUint64(table.Data[rows[rank-band+i]+cohort/8:], block[i])
					}
				}
			}
			return nil
		})
	}
	_ = group.Wait() // no band fails
	return ctx.Err()
}
