//go:build !js

package file

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"taquin/internal/machine"
)

var (
	tableBucket, chunkBucket = []byte("table"), []byte("chunks")
	headerKey, checksumKey   = []byte("header"), []byte("header-sha256")
	modelsKey                = []byte("models")
)

func chunkKey(i int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(i)) }

// boltSource is an open table file.
type boltSource struct {
	tx   *bbolt.Tx
	raw  *os.File
	head Head

	// mutex guards tx, which is not for concurrent use, and chunks.
	mutex  sync.Mutex
	chunks *bbolt.Bucket
}

// Open lends the table file at path to use.
func Open(path string, use func(Source) error) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return damaged("it is not a regular file")
	case info.Size() == 0:
		return damaged("it is empty")
	}
	f := new(boltSource)
	options := &bbolt.Options{ReadOnly: true, NoStatistics: true, Timeout: 5 * time.Second}
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		f.raw, err = os.OpenFile(name, flag, mode)
		return f.raw, err
	}
	err = guard(func() error {
		db, err := bbolt.Open(path, 0, options)
		if err != nil {
			return openFault(err, info.Size())
		}
		defer db.Close()
		return db.View(func(tx *bbolt.Tx) error {
			f.tx = tx
			if err := f.readHead(); err != nil {
				return err
			}
			return use(f)
		})
	})
	if errors.Is(err, ErrDamaged) {
		// A failing disk or server looks like damage through bbolt, but not to a plain read.
		return cmp.Or(readThrough(path), err)
	}
	return err
}

// openFault tells the file's faults from the machine's, among the errors of bbolt.Open.
func openFault(err error, fileBytes int64) error {
	_, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrVersionMismatch), errors.Is(err, bolterrors.ErrChecksum):
		return damaged("it is cut short or is not a table file (%v)", err)
	case errors.Is(err, bolterrors.ErrTimeout):
		return errors.New("locked by another program")
	case errors.Is(err, syscall.ENOMEM):
		return fmt.Errorf("there is no memory or address space (ulimit -v) to map it: %w", err)
	case errors.Is(err, syscall.ENOLCK), errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENODEV):
		return fmt.Errorf("its file system cannot lock or map files: %w", err)
	case !fromSystem && fileBytes < 2*largestPage:
		// bbolt has no error value for a file of less than two pages.
		return damaged("it is cut short (%v)", err)
	}
	return err
}

func readThrough(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(io.Discard, file)
	return err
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

func (f *boltSource) readHead() error {
	info, err := f.raw.Stat()
	if err != nil {
		return err
	}
	if info.Size() < f.tx.Size() {
		return damaged("it is cut short, at %d of %d bytes", info.Size(), f.tx.Size())
	}
	if err := f.checkTree(f.tx.Cursor().Bucket()); err != nil {
		return err
	}
	bucket, err := f.bucket(tableBucket)
	if err != nil {
		return err
	}
	values := [][]byte{bucket.Get(headerKey), bucket.Get(checksumKey), bucket.Get(modelsKey)}
	for i, value := range values {
		if int64(len(value)) > info.Size() {
			return damaged("its header is longer than the file")
		}
		values[i] = bytes.Clone(value)
	}
	f.head = Head{Header: values[0], Checksum: values[1], Models: values[2]}
	return nil
}

func (f *boltSource) bucket(name []byte) (*bbolt.Bucket, error) {
	bucket := f.tx.Bucket(name)
	if bucket == nil {
		return nil, damaged("it has no bucket %q", name)
	}
	return bucket, f.checkTree(bucket)
}

func (f *boltSource) Head() Head { return f.head }

func (f *boltSource) Chunk(i int, use func([]byte) error) error {
	return guard(func() error {
		frames, err := f.find(i)
		if err != nil {
			return err
		}
		machine.WillRead(frames)
		if err := use(frames); err != nil {
			return err
		}
		// Only frames that decoded are sure to lie in the file's mapping.
		machine.DoneReading(frames)
		return nil
	})
}

func (f *boltSource) find(chunk int) ([]byte, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.chunks == nil {
		bucket, err := f.bucket(chunkBucket)
		if err != nil {
			return nil, err
		}
		f.chunks = bucket
	}
	return f.chunks.Get(chunkKey(chunk)), nil
}
