package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"taquin/internal/table/file"
)

// Blobs is a place for named bytes, such as a browser's IndexedDB. Its methods
// may block, and must be safe for concurrent use.
type Blobs interface {
	// Get returns [fs.ErrNotExist] for a name that it does not have.
	Get(name string) ([]byte, error)
	// Put stores a blob whole or not at all. It must not keep the slice.
	Put(name string, blob []byte) error
	List() ([]string, error)
	Delete(name string) error
}

// InBlobs keeps tables in blobs, and place says where that is, for messages.
//
// A table's head is the blob NAME, and its chunks, of about 256 KiB, are NAME/0,
// NAME/1 and so on, so that a table is never in memory twice. The head is put last.
// There are no locks: all who build a table put the same chunks.
func InBlobs(place string, blobs Blobs) Backend { return &blobBackend{place, blobs} }

// DeleteBlobs removes a table, or what there is of it.
func DeleteBlobs(blobs Blobs, name string) error {
	all, err := blobs.List()
	slices.Sort(all) // the head goes first
	for _, blob := range all {
		if table, _, _ := strings.Cut(blob, "/"); table == name && err == nil {
			err = blobs.Delete(blob)
		}
	}
	return err
}

type blobBackend struct {
	place string
	blobs Blobs
}

func (k *blobBackend) Place() string           { return k.place }
func (k *blobBackend) Path(name string) string { return name }
func (k *blobBackend) Prepare([]int64) error   { return nil }

func (k *blobBackend) Lock(context.Context, string, func()) (func(), error) { return func() {}, nil }

// Tidy leaves chunks without a head alone: another tab may be putting them, and the next build replaces them.
func (k *blobBackend) Tidy() {}

func (k *blobBackend) Names() ([]string, error) {
	names, err := k.blobs.List()
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "/") }), err
}

func (k *blobBackend) Stat(name string) (file.Head, int64, error) {
	table, err := k.open(name)
	return table.stored.Head, table.stored.Bytes, err
}

func (k *blobBackend) Open(name string, use func(file.Source) error) error {
	table, err := k.open(name)
	if err != nil {
		return err
	}
	return use(table)
}

func (k *blobBackend) open(name string) (*blobTable, error) {
	table := &blobTable{blobs: k.blobs, name: name}
	blob, err := k.blobs.Get(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrMissing
	} else if err == nil && json.Unmarshal(blob, &table.stored) != nil {
		err = fmt.Errorf("%w: it has no table header", file.ErrDamaged)
	}
	return table, err
}

func (k *blobBackend) Create(name string, fill func(file.Sink) error) error {
	err := fill(&blobTable{blobs: k.blobs, name: name})
	if err != nil {
		// Chunks without a head would only use up the quota.
		if _, headErr := k.blobs.Get(name); errors.Is(headErr, fs.ErrNotExist) {
			_ = DeleteBlobs(k.blobs, name)
		}
	}
	return err
}

// blobTable is the source, or the sink, of one table.
type blobTable struct {
	blobs  Blobs
	name   string
	stored struct {
		file.Head
		Bytes int64 // of the chunks
	}
}

func (t *blobTable) chunkName(i int) string { return fmt.Sprintf("%s/%d", t.name, i) }

func (t *blobTable) Head() file.Head { return t.stored.Head }

func (t *blobTable) Chunk(i int, use func([]byte) error) error {
	frames, err := t.blobs.Get(t.chunkName(i))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return use(frames)
}

func (t *blobTable) PutChunks(first int, chunks [][]byte) error {
	for i, frames := range chunks {
		if err := t.blobs.Put(t.chunkName(first+i), frames); err != nil {
			return err
		}
		t.stored.Bytes += int64(len(frames))
	}
	return nil
}

func (t *blobTable) PutHead(head file.Head) error {
	t.stored.Head = head
	blob, err := json.Marshal(t.stored)
	if err != nil {
		return err
	}
	return t.blobs.Put(t.name, blob)
}
