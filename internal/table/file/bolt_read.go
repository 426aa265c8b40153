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
	"unsafe"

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
	tx  *bbolt.Tx
	raw *os.File
	// mapped is the pages in use, in bbolt's mapping.
	mapped   []byte
	pageSize int

	// mutex guards tx, which is not for concurrent use, and what follows.
	mutex sync.Mutex
	// requested marks the windows that the system has been asked to read.
	requested map[int64]bool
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
	f := &boltSource{requested: map[int64]bool{}}
	options := &bbolt.Options{ReadOnly: true, NoStatistics: true, Timeout: 5 * time.Second, OpenFile: openInto(&f.raw)}
	err = guard(func() error {
		db, err := bbolt.Open(path, 0, options)
		if err != nil {
			return openFault(err, info.Size())
		}
		defer db.Close()
		return db.View(func(tx *bbolt.Tx) error {
			f.tx = tx
			head, err := f.readHead()
			if err != nil {
				return err
			}
			return use(Source{head, f.chunk})
		})
	})
	if errors.Is(err, ErrDamaged) {
		// A failing disk or server looks like damage through bbolt, but not to a plain read.
		return cmp.Or(readThrough(path), err)
	}
	return err
}

// openInto lets bbolt open its file, and keeps the file for hints to the system.
func openInto(raw **os.File) func(string, int, os.FileMode) (*os.File, error) {
	return func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		*raw, err = os.OpenFile(name, flag, mode)
		return *raw, err
	}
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

func (f *boltSource) readHead() (head Head, err error) {
	info, err := f.raw.Stat()
	if err != nil {
		return head, err
	}
	if info.Size() < f.tx.Size() {
		return head, damaged("it is cut short, at %d of %d bytes", info.Size(), f.tx.Size())
	}
	mapping := f.tx.DB().Info()
	// The address is not of Go's heap, and holds until the file is closed.
	f.mapped = unsafe.Slice(*(**byte)(unsafe.Pointer(&mapping.Data)), f.tx.Size())
	f.pageSize = mapping.PageSize
	copyOf := func(key []byte) []byte {
		value, fault := f.get(tableBucket, key)
		err = cmp.Or(err, fault)
		return bytes.Clone(value)
	}
	head = Head{Header: copyOf(headerKey), Checksum: copyOf(checksumKey), Models: copyOf(modelsKey)}
	return head, err
}

func (f *boltSource) chunk(i int, use func([]byte) error) error {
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
	frames, err := f.get(chunkBucket, chunkKey(chunk))
	if len(frames) > 0 {
		f.readAheadOf(frames)
	}
	return frames, err
}

// bbolt tells the system that its mapping is read at random, so each page of a cold
// file would be a read of its own. But chunks lie in about the order of their keys.
const window, windowsAhead = 2 << 20, 8

// readAheadOf has the disk go on reading while frames are decoded.
func (f *boltSource) readAheadOf(frames []byte) {
	first := int64(uintptr(unsafe.Pointer(&frames[0]))-uintptr(unsafe.Pointer(&f.mapped[0]))) / window
	// A leaf may also fill a gap that the commit before has left.
	for w := max(0, first-1); w <= first+windowsAhead; w++ {
		rest := int64(len(f.mapped)) - w*window
		if rest > 0 && !f.requested[w] {
			f.requested[w] = true
			machine.ReadAhead(f.raw, w*window, min(window, rest))
		}
	}
}
