package file

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"
	"go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"

	"taquin/internal/table/pattern"
)

// TemporarySuffix ends the name under which a file is written.
const TemporarySuffix = ".tmp"

// Write stores a table at path. Whatever was there stays intact until the new
// file is whole and synced. Only one Write may run on a path at a time.
func Write(ctx context.Context, path string, table *pattern.Table, threads int) (err error) {
	defer runtime.KeepAlive(table)
	temporary := path + TemporarySuffix
	// bbolt can crash on opening a doubtful file for writing, so a leftover must go first.
	if err := os.Remove(temporary); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temporary)
		}
	}()
	db, err := bbolt.Open(temporary, 0o644, &bbolt.Options{Timeout: time.Second, NoSync: true})
	if err != nil {
		return err
	}
	db.AllocSize = 0
	if err = writeContents(ctx, db, table, threads); err == nil {
		err = db.Sync()
	}
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// A transaction is held in memory, and rewrites the last leaf of the one before.
func chunksPerCommit(chunkBytes int) int { return min(64, max(8, 16<<20/chunkBytes)) }

// WriteMemory returns about how many bytes [Write] needs beside the table.
func WriteMemory(index *pattern.Index) int64 {
	chunk := chunkBytesOf(index)
	// The frames, bbolt's copy of them, and the garbage of the commit before.
	return 4 * int64(min(index.Bytes(), chunk*chunksPerCommit(chunk)))
}

func writeContents(ctx context.Context, db *bbolt.DB, table *pattern.Table, threads int) error {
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
		if err := db.Update(func(tx *bbolt.Tx) error { return putChunks(tx, first, frames) }); err != nil {
			return err
		}
	}
	// The header comes last, so that no earlier commit passes for a table.
	return db.Update(func(tx *bbolt.Tx) error { return putHeader(tx, header, encoder.EncodeAll(distances, nil)) })
}

func putChunks(tx *bbolt.Tx, first int, frames [][]byte) error {
	bucket, err := tx.CreateBucketIfNotExists(chunkBucket)
	for i := 0; err == nil && i < len(frames); i++ {
		err = bucket.Put(chunkKey(first+i), frames[i])
	}
	return err
}

func putHeader(tx *bbolt.Tx, header Header, models []byte) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	bucket, err := tx.CreateBucketIfNotExists(tableBucket)
	if err != nil {
		return err
	}
	return errors.Join(bucket.Put(headerKey, text), bucket.Put(checksumKey, []byte(checksum(text))), bucket.Put(modelsKey, models))
}
