package file

import (
	"context"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"taquin/internal/table/pattern"
)

// Read loads the table id from a source, and checks it against its identity and its digest.
func Read(ctx context.Context, source Source, id pattern.ID, indexes *pattern.Indexes, threads int) (*pattern.Table, error) {
	header, err := source.Head().Decode(id)
	if err != nil {
		return nil, err
	}
	if index := indexes.For(id); header.Bytes != index.Bytes() || header.Entries != index.Entries() || header.ChunkBytes%bandBytes(index) != 0 {
		return nil, damaged("its header gives the wrong length")
	}
	table, err := pattern.NewTable(id, indexes)
	if err != nil {
		return nil, err
	}
	table.Histogram, table.Digest = header.Histogram, header.Digest
	if err := readChunks(ctx, source, header, table, min(threads, header.chunks())); err != nil {
		table.Free()
		return nil, err
	}
	return table, nil
}

func readChunks(ctx context.Context, source Source, header Header, table *pattern.Table, threads int) error {
	// The digest makes the frames' own checksums redundant.
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(threads), zstd.WithDecodeAllCapLimit(true), zstd.IgnoreChecksum(true))
	if err != nil {
		return err
	}
	defer decoder.Close()

	var m *models
	if !header.Classic {
		cohorts, ok := table.Index.Cohorts(), false
		distances, err := decoder.DecodeAll(source.Head().Models, make([]byte, 0, 2*cohorts))
		if m, ok = decodeModels(distances, cohorts); err != nil || !ok {
			return damaged("its models cannot be read")
		}
	}

	hashes := make([]uint64, header.chunks())
	decode := func(i int, frames []byte, c *codec, buffer []byte) error {
		if len(frames) > 2*cap(buffer)+1024 {
			return damaged("chunk %d is too long", i)
		}
		chunk := header.chunk(table, i)
		if decoded, err := decoder.DecodeAll(frames, buffer); err != nil || !c.decode(chunk, decoded) {
			return damaged("chunk %d cannot be decompressed", i)
		}
		hashes[i] = xxhash.Sum64(chunk)
		return nil
	}
	// Each thread has a run of chunks, so that no two wait for the same huge page.
	group, ctx := errgroup.WithContext(ctx)
	for thread := range threads {
		group.Go(func() error {
			c, buffer := newCodec(table.Index, m), header.newBuffer()
			for i := thread * len(hashes) / threads; i < (thread+1)*len(hashes)/threads && ctx.Err() == nil; i++ {
				if err := source.Chunk(i, func(frames []byte) error { return decode(i, frames, c, buffer) }); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if digest(table.ID, hashes) != header.Digest {
		return damaged("its contents do not match its digest")
	}
	return nil
}
