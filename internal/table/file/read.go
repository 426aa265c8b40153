package file

import (
	"context"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"taquin/internal/machine"
	"taquin/internal/table"
)

// Read fills an empty table from a source, and checks it against its identity and its digest.
func (f Form) Read(ctx context.Context, source Source, t *table.Contents, threads int) error {
	header, err := f.Decode(source.Head)
	if err != nil {
		return err
	}
	if header.Bytes != len(t.Data) || header.Entries != t.Entries || header.ChunkBytes%f.unit() != 0 {
		return damaged("its header gives the wrong length")
	}
	t.Histogram, t.Digest = header.Histogram, header.Digest
	unpack, err := f.unpacker(source.Head.Models, header.ChunkBytes)
	if err != nil {
		return err
	}
	hashes := make([]uint64, header.chunks())
	fill := func(i int, stored []byte) error {
		chunk := header.chunk(t.Data, i)
		machine.WillWrite(chunk)
		if !unpack(chunk, stored) {
			return damaged("chunk %d cannot be unpacked", i)
		}
		hashes[i] = xxhash.Sum64(chunk)
		return nil
	}
	// Each thread has a run of chunks, so that no two wait for the same huge page.
	threads = min(threads, len(hashes))
	group, ctx := errgroup.WithContext(ctx)
	for thread := range threads {
		group.Go(func() error {
			for i := thread * len(hashes) / threads; i < (thread+1)*len(hashes)/threads && ctx.Err() == nil; i++ {
				if err := source.Chunk(i, func(stored []byte) error { return fill(i, stored) }); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if f.digest(hashes) != header.Digest {
		return damaged("its contents do not match its digest")
	}
	return nil
}
