package file

import (
	"context"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"taquin/internal/machine"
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

// decompressor is one thread's. Its memory takes longer to get than a small table takes
// to decode, so it serves one table after another.
type decompressor struct {
	*zstd.Decoder
	buffer []byte
}

var decompressors = sync.Pool{New: func() any {
	// The digest makes the frames' own checksums redundant. Only a wrong option is an error,
	// and a decoder that reads no stream need not be closed.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true), zstd.IgnoreChecksum(true))
	return &decompressor{Decoder: decoder}
}}

func readModels(frame []byte, cohorts int) (*models, error) {
	d := decompressors.Get().(*decompressor)
	defer decompressors.Put(d)
	distances, err := d.DecodeAll(frame, make([]byte, 0, 2*cohorts))
	m, ok := decodeModels(distances, cohorts)
	if err != nil || !ok {
		return nil, damaged("its models cannot be read")
	}
	return m, nil
}

func readChunks(ctx context.Context, source Source, header Header, table *pattern.Table, threads int) (err error) {
	var m *models
	if !header.Classic {
		if m, err = readModels(source.Head().Models, table.Index.Cohorts()); err != nil {
			return err
		}
	}
	hashes := make([]uint64, header.chunks())
	decode := func(i int, frames []byte, c *codec, d *decompressor) error {
		if len(frames) > 2*header.bufferBytes()+1024 {
			return damaged("chunk %d is too long", i)
		}
		chunk := header.chunk(table.Data, i)
		machine.WillWrite(chunk)
		if decoded, err := d.DecodeAll(frames, d.buffer); err != nil || !c.decode(chunk, decoded) {
			return damaged("chunk %d cannot be decompressed", i)
		}
		hashes[i] = xxhash.Sum64(chunk)
		return nil
	}
	// Each thread has a run of chunks, so that no two wait for the same huge page.
	group, ctx := errgroup.WithContext(ctx)
	for thread := range threads {
		group.Go(func() error {
			c, d := newCodec(table.Index, m), decompressors.Get().(*decompressor)
			if cap(d.buffer) < header.bufferBytes() {
				d.buffer = make([]byte, 0, header.bufferBytes())
			}
			for i := thread * len(hashes) / threads; i < (thread+1)*len(hashes)/threads && ctx.Err() == nil; i++ {
				if err := source.Chunk(i, func(frames []byte) error { return decode(i, frames, c, d) }); err != nil {
					return err // without the decoder, which a fault may have stopped halfway
				}
			}
			decompressors.Put(d)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if digest(table.ID.DigestLine(), hashes) != header.Digest {
		return damaged("its contents do not match its digest")
	}
	return nil
}
