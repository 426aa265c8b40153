package file

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"taquin/internal/table/pattern"
)

// A transaction is held in memory, and rewrites the last leaf of the one before.
func chunksPerCommit(chunkBytes int) int { return min(64, max(8, 16<<20/chunkBytes)) }

// WriteMemory returns about how many bytes [Write] needs beside the table.
func WriteMemory(index *pattern.Index) int64 {
	chunk := chunkBytesOf(index)
	// The frames of two commits, bbolt's copy of one, and the garbage of the commit before.
	return 5 * int64(min(index.Bytes(), chunk*chunksPerCommit(chunk)))
}

// Write gives a table's parts to a sink.
func Write(ctx context.Context, sink Sink, table *pattern.Table, threads int) error {
	defer runtime.KeepAlive(table)
	// The entropy coder gains the most, and higher levels add next to nothing.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(threads), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true))
	if err != nil {
		return err
	}
	defer encoder.Close()
	header := withoutDigest(table)
	var m *models
	var distances []byte
	if !header.Classic {
		distances = chooseModels(table, threads)
		m, _ = decodeModels(distances, table.Index.Cohorts())
	}
	type scratch struct {
		*codec
		buffer []byte
	}
	scratches := sync.Pool{New: func() any { return &scratch{newCodec(table.Index, m), make([]byte, 0, header.bufferBytes())} }}
	hashes := make([]uint64, header.chunks())
	err = putChunks(ctx, sink, header, threads, func(i int, frames []byte) []byte {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		// The hash reads in order, and so brings the chunk into the cache for the codec.
		chunk := header.chunk(table.Data, i)
		hashes[i] = xxhash.Sum64(chunk)
		deltas, plain := s.encode(s.buffer, chunk)
		return encoder.EncodeAll(plain, encoder.EncodeAll(deltas, slices.Grow(frames, cap(s.buffer))))
	})
	if err != nil {
		return err
	}
	header.Digest = digest(table.ID.DigestLine(), hashes)
	// The header comes last, so that no earlier commit passes for a table.
	head, err := header.head(encoder.EncodeAll(distances, nil))
	if err != nil {
		return err
	}
	return sink.PutHead(head)
}

// putChunks has each chunk's frames appended to a slice by compress, while the sink
// takes those of the commit before.
func putChunks(ctx context.Context, sink Sink, header Header, threads int, compress func(i int, frames []byte) []byte) error {
	perCommit := chunksPerCommit(header.ChunkBytes)
	filling, stored := make([][]byte, perCommit), make([][]byte, perCommit)
	var storing errgroup.Group
	for first := 0; first < header.chunks(); first += perCommit {
		frames := filling[:min(perCommit, header.chunks()-first)]
		var group errgroup.Group
		group.SetLimit(threads)
		for i := range frames {
			group.Go(func() error {
				frames[i] = compress(first+i, frames[i][:0])
				return ctx.Err()
			})
		}
		if err := cmp.Or(group.Wait(), storing.Wait()); err != nil {
			return err
		}
		storing.Go(func() error { return sink.PutChunks(first, frames) })
		filling, stored = stored, filling
	}
	return storing.Wait()
}
