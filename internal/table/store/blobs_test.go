package store_test

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"testing"

	"taquin/internal/table/file"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
)

// mapBlobs stands for a browser's storage.
type mapBlobs struct {
	mutex sync.Mutex
	all   map[string][]byte
	// quota, if above 0, is the most blobs. getErr, if set, makes reading fail.
	quota  int
	getErr error
}

func (b *mapBlobs) Get(name string) ([]byte, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if blob, found := b.all[name]; found {
		return blob, b.getErr
	}
	return nil, fs.ErrNotExist
}

func (b *mapBlobs) Put(name string, blob []byte) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.quota > 0 && len(b.all) >= b.quota {
		return errors.New("the quota is used up")
	}
	b.all[name] = bytes.Clone(blob)
	return nil
}

func (b *mapBlobs) List() ([]string, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return slices.Collect(maps.Keys(b.all)), nil
}

func (b *mapBlobs) Delete(name string) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	delete(b.all, name)
	return nil
}

func (b *mapBlobs) store() *store.Store { return store.New(store.InBlobs("a map", b), 0, nil) }

func TestBlobsAreCheckedLikeFiles(t *testing.T) {
	f, blobs := newFolder(t), &mapBlobs{all: map[string][]byte{}}
	fromFiles, err := f.set.Load(background, f.store(), tableset.Never)
	must(t, err)
	_, err = f.set.Load(background, blobs.store(), tableset.Always)
	must(t, err)
	fromBlobs, err := f.set.Load(background, blobs.store(), tableset.Never)
	must(t, err)
	verifyTwo(t, blobs.store())
	specs := store.Distinct(f.set.Specs)
	if _, bytes, err := blobs.store().Header(specs[0]); err != nil || bytes == 0 || !slices.Equal(fromBlobs.Digests(), fromFiles.Digests()) {
		t.Fatalf("the blobs have %d bytes (%v), with digests %v; want %v", bytes, err, fromBlobs.Digests(), fromFiles.Digests())
	}
	name, other := specs[0].Name, specs[1].Name
	for fault, spoil := range map[string]func(){
		"a flipped bit":          func() { blobs.all[name+"/0"][20000] ^= 4 },
		"a missing chunk":        func() { delete(blobs.all, name+"/0") },
		"another table's chunk":  func() { blobs.all[name+"/0"] = blobs.all[other+"/0"] },
		"another table entirely": func() { blobs.all[name], blobs.all[name+"/0"] = blobs.all[other], blobs.all[other+"/0"] },
		"a foreign head":         func() { blobs.all[name] = []byte("text") },
	} {
		spoil()
		if _, err := f.set.Load(background, blobs.store(), tableset.Never); !errors.Is(err, file.ErrDamaged) {
			t.Errorf("%s: got %v, want damage", fault, err)
		}
		_, err := f.set.Load(background, blobs.store(), tableset.Always)
		must(t, errors.Join(err, blobs.store().Verify(background, specs[0], true)))
	}

	blobs.getErr = errors.New("the storage is closed")
	if _, err := f.set.Load(background, blobs.store(), tableset.Always); !errors.Is(err, blobs.getErr) || errors.Is(err, file.ErrDamaged) {
		t.Errorf("got %v, want the storage's own error", err)
	}
}

func TestFullBlobsMeanMemory(t *testing.T) {
	blobs := &mapBlobs{all: map[string][]byte{}, quota: 1}
	_, err := newFolder(t).set.Load(background, blobs.store(), tableset.Always)
	if err != nil || len(blobs.all) > 0 {
		t.Errorf("got %v, and %d blobs are left", err, len(blobs.all))
	}
}
