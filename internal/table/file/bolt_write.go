//go:build !js

package file

import (
	"errors"
	"os"
	"time"

	"go.etcd.io/bbolt"

	"taquin/internal/machine"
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
	var raw *os.File
	// One sync at the end will do, since nobody opens the file before it is renamed.
	db, err := bbolt.Open(temporary, 0o644, &bbolt.Options{Timeout: time.Second, NoSync: true, NoGrowSync: true, OpenFile: openInto(&raw)})
	if err != nil {
		return err
	}
	db.AllocSize = 0
	var used int64
	measure := func(tx *bbolt.Tx) error {
		used = tx.Size() + int64(db.Info().PageSize) // bbolt keeps a page to spare
		return nil
	}
	if err := errors.Join(fill(boltSink{db, raw}), db.View(measure), db.Close()); err != nil {
		return err
	}
	if err := trimAndSync(temporary, used); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// trimAndSync cuts off what bbolt has not used. On Windows it grows a file to the
// size of its mapping: see [Slack].
func trimAndSync(path string, used int64) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Truncate(used), file.Sync(), file.Close())
}

type boltSink struct {
	db  *bbolt.DB
	raw *os.File
}

func (s boltSink) PutChunks(first int, chunks [][]byte) error {
	defer machine.WriteBehind(s.raw)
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
