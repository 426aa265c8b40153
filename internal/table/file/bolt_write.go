//go:build !js

package file

import (
	"errors"
	"os"
	"time"

	"go.etcd.io/bbolt"
)

// TemporarySuffix ends the name under which a file is written.
const TemporarySuffix = ".tmp"

// Create makes a table file at path. Whatever was there stays intact until the new
// file is whole and synced. Only one Create may run on a path at a time.
func Create(path string, fill func(Sink) error) (err error) {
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
	if err = fill(boltSink{db}); err == nil {
		err = db.Sync()
	}
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

type boltSink struct{ db *bbolt.DB }

func (s boltSink) PutChunks(first int, chunks [][]byte) error {
	return s.db.Update(func(tx *bbolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists(chunkBucket)
		for i := 0; err == nil && i < len(chunks); i++ {
			err = bucket.Put(chunkKey(first+i), chunks[i])
		}
		return err
	})
}

func (s boltSink) PutHead(head Head) error {
	return s.db.Update(func(tx *bbolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists(tableBucket)
		if err != nil {
			return err
		}
		return errors.Join(bucket.Put(headerKey, head.Header), bucket.Put(checksumKey, head.Checksum), bucket.Put(modelsKey, head.Models))
	})
}
