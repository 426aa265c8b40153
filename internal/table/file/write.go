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

// WriteCost returns about the memory that [Form.Write] needs beside a table of some size, and the most disk.
func (f Form) WriteCost(bytes int64) (memory, disk int64) {
	// This covers bbolt's own pages, and those that it has rewritten.
	disk = bytes + 1<<20
	if f.index == nil {
		disk += bytes / 32
	}
	// The frames of two commits, bbolt's copy of one, and the garbage of the commit before.
	return 5 * min(bytes, int64(f.chunkBytes()*chunksPerCommit(f.chunkBytes()))), disk
}

// Write gives a table's parts to a sink. It packs the chunks of one commit while the sink takes those of the one before.
func (f Form) Write(ctx context.Context, sink Sink, t *table.Contents, threads int) error {
	defer runtime.KeepAlive(t)
	header := f.headerOf(t)
	models, pack := f.packer(t.Data, header.ChunkBytes, threads)
	hashes, perCommit := make([]uint64, header.chunks()), chunksPerCommit(header.ChunkBytes)
	filling, stored := make([][]byte, perCommit), make([][]byte, perCommit)
	var storing errgroup.Group
	for first := 0; first < len(hashes); first += perCommit {
		frames := filling[:min(perCommit, len(hashes)-first)]
		var group errgroup.Group
		group.SetLimit(threads)
		for i := range frames {
			group.Go(func() error {
				// The hash reads in order, and so brings the chunk into the cache for packing.
				chunk := header.chunk(t.Data, first+i)
				hashes[first+i] = xxhash.Sum64(chunk)
				frames[i] = pack(frames[i][:0], chunk)
				return ctx.Err()
			})
		}
		if err := cmp.Or(group.Wait(), storing.Wait()); err != nil {
			return err
		}
		storing.Go(func() error { return sink.PutChunks(first, frames) })
		filling, stored = stored, filling
	}
	if err := storing.Wait(); err != nil {
		return err
	}
	header.Digest = f.digest(hashes)
	// The header comes last, so that no earlier commit passes for a table.
	return sink.PutHead(header.head(models))
}

// Slack returns the most disk that a file takes beyond its size, while it is written.
// On Windows bbolt rounds it up to a power of two, or past 1 GiB to whole GiB.
func Slack(size int64) int64 {
	if runtime.GOOS != "windows" {
		return 0
	}
	return min(size, 1<<30)
}
