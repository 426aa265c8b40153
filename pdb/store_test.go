package pdb

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.etcd.io/bbolt"

	"taquin/internal/dev/testutil"
	"taquin/internal/table/file"
	"taquin/puzzle"
)

var (
	background = context.Background()
	unlimited  = LoadOptions{BuildLimit: 1 << 40}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parse(t *testing.T, text string, goal puzzle.Board) Partition {
	t.Helper()
	p, err := ParsePartition(text, goal)
	must(t, err)
	return p
}

// folder holds the tables of 5-5-5, which are two, as two of its patterns are mirror images.
type folder struct {
	dir       string
	partition Partition
	path      string // of the first table
	good      []byte
	notices   []string
}

func newFolder(t *testing.T) *folder {
	f := &folder{dir: t.TempDir(), partition: parse(t, "5-5-5", testutil.Goal(t, "last", 4, 4))}
	_, err := f.store().Build(background, f.partition, ZeroAware, false)
	must(t, err)
	f.path = f.store().Describe(f.partition, ZeroAware)[0].Path
	f.good, err = os.ReadFile(f.path)
	must(t, err)
	return f
}

// store stands for a new program.
func (f *folder) store() *Store {
	f.notices = nil
	return NewStore(Config{Dir: f.dir, Report: func(e Event) { f.notices = append(f.notices, e.Message) }})
}

func (f *folder) said(text string) bool { return strings.Contains(strings.Join(f.notices, "\n"), text) }

func (f *folder) verify(t *testing.T) {
	t.Helper()
	infos, err := f.store().List()
	must(t, err)
	if len(infos) != 2 {
		t.Fatalf("the folder has %d tables, want 2", len(infos))
	}
	for _, info := range infos {
		must(t, f.store().Verify(background, info.Path, true))
	}
	if leftovers, _ := filepath.Glob(filepath.Join(f.dir, "*"+file.TemporarySuffix)); len(leftovers) > 0 {
		t.Errorf("left over: %v", leftovers)
	}
}

func TestStoredTablesAreSkippedAndShared(t *testing.T) {
	f := newFolder(t)
	for _, goal := range []string{"last", "first"} {
		built, err := f.store().Build(background, parse(t, "5-5-5", testutil.Goal(t, goal, 4, 4)), ZeroAware, false)
		if built != 0 || err != nil {
			t.Errorf("goal %s built %d tables (%v), want none", goal, built, err)
		}
	}
	if built, err := f.store().Build(background, f.partition, ZeroAware, true); built != 2 || err != nil {
		t.Errorf("force built %d tables (%v), want 2", built, err)
	}
	f.verify(t)
}

func TestADamagedTableIsNamedOrRebuilt(t *testing.T) {
	f := newFolder(t)
	flipped := bytes.Clone(f.good)
	flipped[bytes.Index(flipped, []byte{0x28, 0xb5, 0x2f, 0xfd})+20000] ^= 4
	for name, contents := range map[string][]byte{
		"empty": nil, "truncated": f.good[:len(f.good)/2], "foreign": bytes.Repeat([]byte("text\n"), 9000), "flipped": flipped,
	} {
		must(t, os.WriteFile(f.path, contents, 0o644))
		_, err := f.store().Load(background, f.partition, ZeroAware, LoadOptions{})
		if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), f.path) {
			t.Fatalf("%s: got %v, want an error that names the file", name, err)
		}
		// The command in the message must rebuild this very file.
		_, text, _ := strings.Cut(err.Error(), "pdbgen --size 4x4 --partition ")
		if built, err := f.store().Build(background, parse(t, strings.Fields(text)[0], f.partition.goal), ZeroAware, false); built != 1 || err != nil {
			t.Errorf("%s: the advised command built %d tables (%v)", name, built, err)
		}
		f.verify(t)

		must(t, os.WriteFile(f.path, contents, 0o644))
		if _, err := f.store().Load(background, f.partition, ZeroAware, unlimited); err != nil || !f.said(f.path) {
			t.Errorf("%s: loading gave %v, and said %q", name, err, f.notices)
		}
		f.verify(t)
	}
}

func TestANewerTableIsLeftAlone(t *testing.T) {
	f := newFolder(t)
	db, err := bbolt.Open(f.path, 0, nil)
	must(t, err)
	must(t, errors.Join(db.Update(func(tx *bbolt.Tx) error {
		header, bucket := []byte(`{"format":99}`), tx.Bucket([]byte("table"))
		return errors.Join(bucket.Put([]byte("header"), header), bucket.Put([]byte("header-sha256"), fmt.Appendf(nil, "%x", sha256.Sum256(header))))
	}), db.Close()))
	before, _ := os.ReadFile(f.path)
	_, loadErr := f.store().Load(background, f.partition, ZeroAware, unlimited)
	_, buildErr := f.store().Build(background, f.partition, ZeroAware, true)
	if after, _ := os.ReadFile(f.path); !errors.Is(loadErr, ErrNewer) || !errors.Is(buildErr, ErrNewer) || !bytes.Equal(before, after) {
		t.Errorf("load gave %v and build gave %v; the file is unchanged: %t", loadErr, buildErr, bytes.Equal(before, after))
	}
}

func TestLeftoversAreClearedUnlessInUse(t *testing.T) {
	f := newFolder(t)
	leftover := f.path + file.TemporarySuffix
	must(t, os.WriteFile(leftover, f.good[:9000], 0o644))
	unlock, err := f.store().keeper().Lock(background, f.partition.needs(ZeroAware)[0].id.Name(), nil)
	must(t, err)
	_, err = f.store().Load(background, f.partition, ZeroAware, LoadOptions{})
	must(t, err)
	if _, err := os.Stat(leftover); err != nil {
		t.Errorf("a running build's file was removed: %v", err)
	}
	unlock()
	_, err = f.store().Load(background, f.partition, ZeroAware, LoadOptions{})
	must(t, err)
	f.verify(t)
}

func TestAnInterruptedBuildKeepsTheOldTable(t *testing.T) {
	f := newFolder(t)
	ctx, cancel := context.WithCancel(background)
	store := NewStore(Config{Dir: f.dir, Report: func(e Event) {
		if e.Total > 0 && e.Done == e.Total {
			cancel()
		}
	}})
	if _, err := store.Build(ctx, f.partition, ZeroAware, true); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
	f.verify(t)
}

func TestProgramsShareAFolder(t *testing.T) {
	f := &folder{dir: t.TempDir(), partition: parse(t, "5-5-5", testutil.Goal(t, "last", 4, 4))}
	var programs sync.WaitGroup
	for i := range 6 {
		programs.Go(func() {
			var err error
			if store := NewStore(Config{Dir: f.dir}); i%3 == 0 {
				_, err = store.Build(background, f.partition, ZeroAware, true)
			} else {
				_, err = store.Load(background, f.partition, ZeroAware, unlimited)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	programs.Wait()
	f.verify(t)
}

func TestAnUnwritableFolderMeansMemory(t *testing.T) {
	f := newFolder(t)
	stored, err := f.store().Load(background, f.partition, ZeroAware, LoadOptions{})
	must(t, err)
	f.dir = filepath.Join(f.path, "below a file")
	db, err := f.store().Load(background, f.partition, ZeroAware, unlimited)
	must(t, err)
	if !f.said("working from memory") || !slices.Equal(db.Digests(), stored.Digests()) {
		t.Errorf("said %q, with digests %v; want those of the stored tables", f.notices, db.Digests())
	}
	if _, err := f.store().Build(background, f.partition, ZeroAware, false); err == nil {
		t.Error("Build reports no error")
	}
}

func TestWhatCannotFitIsRefused(t *testing.T) {
	store, goal := NewStore(Config{Dir: t.TempDir()}), testutil.Goal(t, "last", 5, 5)
	if _, err := store.Build(background, parse(t, "1..10", goal), ZeroAware, false); err == nil || !strings.Contains(err.Error(), "memory") {
		t.Errorf("got %v, want a refusal for memory", err)
	}
	_, err := store.Load(background, parse(t, "6-6-6-6", goal), ZeroAware, LoadOptions{BuildLimit: 1000})
	if !errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), "pdbgen --size 5x5 --partition 6-6-6-6 --dir ") {
		t.Errorf("got %v, want the command to run", err)
	}
}

// The file in testdata was written in format 1, and must open in every later release.
func TestFormat1KeepsOpening(t *testing.T) {
	store := NewStore(Config{Dir: filepath.Join("testdata", "format1")})
	infos, err := store.List()
	if err != nil || len(infos) != 2 {
		t.Fatalf("found %d tables (%v), want 2", len(infos), err)
	}
	for _, info := range infos {
		must(t, store.Verify(background, info.Path, true))
	}
}
