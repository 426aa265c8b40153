package file

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime/debug"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
	"golang.org/x/sync/errgroup"

	"taquin/internal/machine"
	"taquin/internal/table/pattern"
)

// ReadHeader returns the header of the table id at path, without checking its chunks.
func ReadHeader(path string, id pattern.ID) (header Header, err error) {
	err = view(path, id, func(_ *file, h Header) error {
		header = h
		return nil
	})
	return header, err
}

// Read loads the table id from path, and checks it against its digest.
func Read(ctx context.Context, path string, id pattern.ID, indexes *pattern.Indexes, threads int) (table *pattern.Table, header Header, err error) {
	err = view(path, id, func(f *file, h Header) error {
		header = h
		if index := indexes.For(id); h.Bytes != index.Bytes() || h.Entries != index.Entries() || h.ChunkBytes%bandBytes(index) != 0 {
			return damaged("its header gives the wrong length")
		}
		if table, err = pattern.NewTable(id, indexes); err != nil {
			return err
		}
		table.Histogram = h.Histogram
		return f.readChunks(ctx, h, table, threads)
	})
	if err != nil && table != nil {
		table.Free()
		table = nil
	}
	return table, header, err
}

// file is an open table file.
type file struct {
	tx  *bbolt.Tx
	raw *os.File
}

// guard turns the panics and memory faults with which bbolt meets a damaged file
// into an error. It covers one goroutine.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = damaged("its pages cannot be read")
		}
	}()
	return work()
}

func view(path string, id pattern.ID, use func(*file, Header) error) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return damaged("it is not a regular file")
	case info.Size() == 0:
		return damaged("it is empty")
	}
	f := new(file)
	options := &bbolt.Options{ReadOnly: true, Timeout: 5 * time.Second}
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		f.raw, err = os.OpenFile(name, flag, mode)
		return f.raw, err
	}
	return guard(func() error {
		db, err := bbolt.Open(path, 0, options)
		switch {
		case errors.Is(err, fs.ErrPermission), errors.Is(err, fs.ErrNotExist):
			return err
		case errors.Is(err, bolterrors.ErrTimeout):
			return errors.New("locked by another program")
		case err != nil:
			return damaged("it is cut short or is not a table file (%v)", err)
		}
		defer db.Close()
		return db.View(func(tx *bbolt.Tx) error {
			f.tx = tx
			header, err := f.readHeader()
			if err != nil {
				return err
			}
			if header.ID() != id {
				return damaged("it holds another table than its name says")
			}
			return use(f, header)
		})
	})
}

func (f *file) readHeader() (Header, error) {
	info, err := f.raw.Stat()
	if err != nil {
		return Header{}, err
	}
	if info.Size() < f.tx.Size() {
		return Header{}, damaged("it is cut short, at %d of %d bytes", info.Size(), f.tx.Size())
	}
	if err := f.checkTree(f.tx.Cursor().Bucket()); err != nil {
		return Header{}, err
	}
	bucket, err := f.bucket(tableBucket)
	if err != nil {
		return Header{}, err
	}
	return decodeHeader(bucket.Get(headerKey), bucket.Get(checksumKey))
}

func (f *file) bucket(name []byte) (*bbolt.Bucket, error) {
	bucket := f.tx.Bucket(name)
	if bucket == nil {
		return nil, damaged("it has no bucket %q", name)
	}
	return bucket, f.checkTree(bucket)
}

func (f *file) readChunks(ctx context.Context, header Header, table *pattern.Table, threads int) error {
	bucket, err := f.bucket(chunkBucket)
	if err != nil {
		return err
	}
	frames := make([][]byte, header.chunks())
	for i := range frames {
		frames[i] = bucket.Get(chunkKey(i))
	}
	// The digest makes the frames' own checksums redundant.
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(threads), zstd.WithDecodeAllCapLimit(true), zstd.IgnoreChecksum(true))
	if err != nil {
		return err
	}
	defer decoder.Close()

	var m *models
	if !header.Classic {
		cohorts, ok := table.Index.Cohorts(), false
		distances, err := decoder.DecodeAll(f.tx.Bucket(tableBucket).Get(modelsKey), make([]byte, 0, 2*cohorts))
		if m, ok = decodeModels(distances, cohorts); err != nil || !ok {
			return damaged("its models cannot be read")
		}
	}

	hashes := make([]uint64, len(frames))
	decode := func(i int, c *codec, buffer []byte) error {
		if len(frames[i]) > 2*cap(buffer)+1024 {
			return damaged("chunk %d is too long", i)
		}
		machine.WillRead(frames[i])
		chunk := header.chunk(table, i)
		if decoded, err := decoder.DecodeAll(frames[i], buffer); err != nil || !c.decode(chunk, decoded) {
			return damaged("chunk %d cannot be decompressed", i)
		}
		hashes[i] = xxhash.Sum64(chunk)
		// Only a frame that decoded is sure to lie in the file's mapping.
		machine.DoneReading(frames[i])
		return nil
	}
	// Each thread has a run of chunks, so that no two wait for the same huge page.
	group, ctx := errgroup.WithContext(ctx)
	for thread := range threads {
		group.Go(func() error {
			c, buffer := newCodec(table.Index, m), header.newBuffer()
			return guard(func() error {
				for i := thread * len(frames) / threads; i < (thread+1)*len(frames)/threads && ctx.Err() == nil; i++ {
					if err := decode(i, c, buffer); err != nil {
						return err
					}
				}
				return ctx.Err()
			})
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if header.digest(hashes) != header.Digest {
		return damaged("its contents do not match its digest")
	}
	return nil
}
