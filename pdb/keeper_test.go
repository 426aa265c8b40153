package pdb

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"testing"

	"taquin/internal/table/keep"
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

func (b *mapBlobs) store() *Store { return (*Store)(keep.NewShelf(keep.InBlobs("a map", b), 0, nil)) }

func TestBlobsAreCheckedLikeFiles(t *testing.T) {
	f, blobs := newFolder(t), &mapBlobs{all: map[string][]byte{}}
	fromFiles, err := f.store().Load(background, f.partition, ZeroAware, LoadOptions{})
	must(t, err)
	_, err = blobs.store().Load(background, f.partition, ZeroAware, unlimited)
	must(t, err)
	fromBlobs, err := blobs.store().Load(background, f.partition, ZeroAware, LoadOptions{})
	must(t, err)
	infos, err := blobs.store().List()
	if err != nil || len(infos) != 2 || infos[0].FileBytes == 0 || !slices.Equal(fromBlobs.Digests(), fromFiles.Digests()) {
		t.Fatalf("the blobs have %v (%v), with digests %v; want %v", infos, err, fromBlobs.Digests(), fromFiles.Digests())
	}
	name, other := infos[0].Path, infos[1].Path
	for fault, spoil := range map[string]func(){
		"a flipped bit":          func() { blobs.all[name+"/0"][20000] ^= 4 },
		"a missing chunk":        func() { delete(blobs.all, name+"/0") },
		"another table's chunk":  func() { blobs.all[name+"/0"] = blobs.all[other+"/0"] },
		"another table entirely": func() { blobs.all[name], blobs.all[name+"/0"] = blobs.all[other], blobs.all[other+"/0"] },
		"a foreign head":         func() { blobs.all[name] = []byte("text") },
	} {
		spoil()
		if _, err := blobs.store().Load(background, f.partition, ZeroAware, LoadOptions{}); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: got %v, want damage", fault, err)
		}
		_, err := blobs.store().Load(background, f.partition, ZeroAware, unlimited)
		must(t, errors.Join(err, blobs.store().Verify(background, name, true)))
	}

	blobs.getErr = errors.New("the storage is closed")
	if _, err := blobs.store().Load(background, f.partition, ZeroAware, unlimited); !errors.Is(err, blobs.getErr) || errors.Is(err, ErrDamaged) {
		t.Errorf("got %v, want the storage's own error", err)
	}
	must(t, errors.Join(keep.DeleteBlobs(blobs, name), keep.DeleteBlobs(blobs, other)))
	if len(blobs.all) > 0 {
		t.Errorf("%d blobs outlast their tables", len(blobs.all))
	}
}

func TestFullBlobsMeanMemory(t *testing.T) {
	blobs := &mapBlobs{all: map[string][]byte{}, quota: 1}
	_, err := blobs.store().Load(background, newFolder(t).partition, ZeroAware, unlimited)
	if err != nil || len(blobs.all) > 0 {
		t.Errorf("got %v, and %d blobs are left", err, len(blobs.all))
	}
}
