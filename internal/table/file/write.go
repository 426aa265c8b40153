package file

import (
	"context"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"taquin/internal/table/pattern"
)

// A transaction is held in memory, and rewrites the last leaf of the one before.
func chunksPerCommit(chunkBytes int) int { return min(64, max(8, 16<<20/chunkBytes)) }

// WriteMemory returns about how many bytes [Write] needs beside the table.
func WriteMemory(index *pattern.Index) int64 {
	chunk := chunkBytesOf(index)
	// The frames, bbolt's copy of them, and the garbage of the commit before.
	return 4 * int64(min(index.Bytes(), chunk*chunksPerCommit(chunk)))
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
	header := Describe(table)
	var m *models
	var distances []byte
	if !header.Classic {
		distances = chooseModels(table, threads)
		m, _ = decodeModels(distances, table.Index.Cohorts())
	}
	perCommit := chunksPerCommit(header.ChunkBytes)
	frames := make([][]byte, perCommit)
	type scratch struct {
		*codec
		buffer []byte
	}
	scratches := sync.Pool{New: func() any { return &scratch{newCodec(table.Index, m), header.newBuffer()} }}
	for first := 0; first < header.chunks(); first += perCommit {
		frames = frames[:min(perCommit, header.chunks()-first)]
		var group errgroup.Group
		group.SetLimit(threads)
		for i := range frames {
			group.Go(func() error {
				s := scratches.Get().(*scratch)
				defer scratches.Put(s)
				deltas, plain := s.encode(s.buffer, header.chunk(table, first+i))
				frames[i] = encoder.EncodeAll(plain, encoder.EncodeAll(deltas, frames[i][:0]))
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		if err := sink.PutChunks(first, frames); err != nil {
			return err
		}
	}
	// The header comes last, so that no earlier commit passes for a table.
	head, err := header.head(encoder.EncodeAll(distances, nil))
	if err != nil {
		return err
	}
	return sink.PutHead(head)
}
