package file

import (
	"cmp"
	"context"
	"runtime"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"taquin/internal/table"
)

// A transaction is held in memory, and rewrites the last leaf of the one before.
func chunksPerCommit(chunkBytes int) int { return min(64, max(8, 16<<20/chunkBytes)) }

// WriteMemory returns about how many bytes [Form.Write] needs beside a table of some size.
func (f Form) WriteMemory(bytes int64) int64 {
	chunk := chunkBytesOf(f.Codec)
	// The frames of two commits, bbolt's copy of one, and the garbage of the commit before.
	return 5 * min(bytes, int64(chunk*chunksPerCommit(chunk)))
}

// Write gives a table's parts to a sink.
func (f Form) Write(ctx context.Context, sink Sink, t *table.Contents, threads int) error {
	defer runtime.KeepAlive(t)
	header := f.headerOf(t)
	models, pack := f.Codec.Packer(t, header.ChunkBytes, threads)
	hashes := make([]uint64, header.chunks())
	err := putChunks(ctx, sink, header, threads, func(i int, frames []byte) []byte {
		// The hash reads in order, and so brings the chunk into the cache for the codec.
		chunk := header.chunk(t.Data, i)
		hashes[i] = xxhash.Sum64(chunk)
		return pack(frames, chunk)
	})
	if err != nil {
		return err
	}
	header.Digest = f.digest(hashes)
	// The header comes last, so that no earlier commit passes for a table.
	head, err := header.head(models)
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
