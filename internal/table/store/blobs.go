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

type blobBackend struct {
	place string
	blobs Blobs
}

func (k *blobBackend) Place() string           { return k.place }
func (k *blobBackend) Path(name string) string { return name }
func (k *blobBackend) Prepare(int64) error     { return nil }

func (k *blobBackend) Lock(context.Context, string, func()) (func(), error) { return func() {}, nil }

// Tidy leaves chunks without a head alone: another tab may be putting them, and the next build replaces them.
func (k *blobBackend) Tidy() {}

func (k *blobBackend) Names() ([]string, error) {
	names, err := k.blobs.List()
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "/") }), err
}

// blobHead is the blob that bears a table's name.
type blobHead struct {
	file.Head
	Bytes int64 // of the chunks
}

func chunkName(table string, i int) string { return fmt.Sprintf("%s/%d", table, i) }

func (k *blobBackend) Stat(name string) (file.Head, int64, error) {
	var head blobHead
	blob, err := k.blobs.Get(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrMissing
	} else if err == nil && json.Unmarshal(blob, &head) != nil {
		err = fmt.Errorf("%w: it has no table header", file.ErrDamaged)
	}
	return head.Head, head.Bytes, err
}

func (k *blobBackend) Open(name string, use func(file.Source) error) error {
	head, _, err := k.Stat(name)
	if err != nil {
		return err
	}
	return use(file.Source{Head: head, Chunk: func(i int, use func([]byte) error) error {
		frames, err := k.blobs.Get(chunkName(name, i))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return use(frames)
	}})
}

func (k *blobBackend) Create(name string, fill func(file.Sink) error) error {
	err := fill(&blobSink{blobs: k.blobs, name: name})
	// Chunks without a head would only use up the quota.
	_, _, headErr := k.Stat(name)
	if errors.Is(headErr, ErrMissing) {
		all, _ := k.blobs.List()
		for _, blob := range all {
			if strings.HasPrefix(blob, name+"/") {
				_ = k.blobs.Delete(blob)
			}
		}
	}
	return err
}

type blobSink struct {
	blobs Blobs
	name  string
	bytes int64 // so far
}

func (s *blobSink) PutChunks(first int, chunks [][]byte) error {
	for i, frames := range chunks {
		if err := s.blobs.Put(chunkName(s.name, first+i), frames); err != nil {
			return err
		}
		s.bytes += int64(len(frames))
	}
	return nil
}

func (s *blobSink) PutHead(head file.Head) error {
	blob, _ := json.Marshal(blobHead{head, s.bytes}) // it has only bytes and a number
	return s.blobs.Put(s.name, blob)
}
