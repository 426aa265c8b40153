package store_test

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
	"taquin/internal/grid/rules"
	"taquin/internal/table/file"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
)

var background = context.Background()

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fix(t *testing.T, game *rules.Game, choice tableset.Choice) *tableset.Set {
	t.Helper()
	set, err := tableset.Fix(game, choice)
	must(t, err)
	return set
}

func usual(t *testing.T, partition, goal string, side int) *tableset.Set {
	return fix(t, rules.Usual(testutil.Goal(t, goal, side, side)), tableset.Choice{Partition: partition})
}

// forEachFamily gives a test a folder of patterns, and one of colours.
func forEachFamily(t *testing.T, test func(*testing.T, *folder)) {
	t.Run("patterns", func(t *testing.T) { test(t, newFolder(t)) })
	t.Run("colours", func(t *testing.T) {
		game, err := rules.New(puzzle.Rules{Cost: "heavy"}, testutil.Goal(t, "last", 3, 3))
		must(t, err)
		set := fix(t, game, tableset.Choice{Partition: "1..4/5..8", NoMirror: true})
		set.Small = false // or no load would store them
		test(t, folderOf(t, set))
	})
}

// folder holds the two tables of a set.
type folder struct {
	dir     string
	set     *tableset.Set
	path    string // of the first table
	good    []byte
	notices []string
}

// newFolder has 5-5-5, two of whose patterns are mirror images.
func newFolder(t *testing.T) *folder { return folderOf(t, usual(t, "5-5-5", "last", 4)) }

func folderOf(t *testing.T, set *tableset.Set) *folder {
	f := &folder{dir: t.TempDir(), set: set}
	_, err := f.store().Build(background, set.Specs, false)
	must(t, err)
	f.path = f.store().Backend.Path(set.Specs[0].Name)
	f.good, err = os.ReadFile(f.path)
	must(t, err)
	return f
}

// store stands for a new program.
func (f *folder) store() *store.Store {
	f.notices = nil
	return pdb.NewStore(pdb.Config{Dir: f.dir, Report: func(e store.Event) { f.notices = append(f.notices, e.Message) }})
}

func (f *folder) said(text string) bool { return strings.Contains(strings.Join(f.notices, "\n"), text) }

func (f *folder) verify(t *testing.T) {
	t.Helper()
	verifyTwo(t, f.store())
	if leftovers, _ := filepath.Glob(filepath.Join(f.dir, "*"+file.TemporarySuffix)); len(leftovers) > 0 {
		t.Errorf("left over: %v", leftovers)
	}
}

func TestStoredTablesAreSkippedAndShared(t *testing.T) {
	f := newFolder(t)
	for _, goal := range []string{"last", "first"} {
		built, err := f.store().Build(background, usual(t, "5-5-5", goal, 4).Specs, false)
		if built != 0 || err != nil {
			t.Errorf("goal %s built %d tables (%v), want none", goal, built, err)
		}
	}
	if built, err := f.store().Build(background, f.set.Specs, true); built != 2 || err != nil {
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
		_, err := f.set.Load(background, f.store(), tableset.Never)
		if !errors.Is(err, file.ErrDamaged) || !strings.Contains(err.Error(), f.path) {
			t.Fatalf("%s: got %v, want an error that names the file", name, err)
		}
		// The command in the message must rebuild this very file.
		_, text, _ := strings.Cut(err.Error(), "pdbgen --size 4x4 --partition ")
		if built, err := f.store().Build(background, usual(t, strings.Fields(text)[0], "last", 4).Specs, false); built != 1 || err != nil {
			t.Errorf("%s: the advised command built %d tables (%v)", name, built, err)
		}
		f.verify(t)

		must(t, os.WriteFile(f.path, contents, 0o644))
		if _, err := f.set.Load(background, f.store(), tableset.Always); err != nil || !f.said(f.path) {
			t.Errorf("%s: loading gave %v, and said %q", name, err, f.notices)
		}
		f.verify(t)
	}
}

func TestANewerTableIsLeftAlone(t *testing.T) {
	forEachFamily(t, func(t *testing.T, f *folder) {
		db, err := bbolt.Open(f.path, 0, nil)
		must(t, err)
		must(t, errors.Join(db.Update(func(tx *bbolt.Tx) error {
			header, bucket := []byte(`{"format":99}`), tx.Bucket([]byte("table"))
			return errors.Join(bucket.Put([]byte("header"), header), bucket.Put([]byte("header-sha256"), fmt.Appendf(nil, "%x", sha256.Sum256(header))))
		}), db.Close()))
		before, _ := os.ReadFile(f.path)
		_, loadErr := f.set.Load(background, f.store(), tableset.Always)
		_, buildErr := f.store().Build(background, f.set.Specs, true)
		if after, _ := os.ReadFile(f.path); !errors.Is(loadErr, file.ErrNewer) || !errors.Is(buildErr, file.ErrNewer) || !bytes.Equal(before, after) {
			t.Errorf("load gave %v and build gave %v; the file is unchanged: %t", loadErr, buildErr, bytes.Equal(before, after))
		}
	})
}

func TestLeftoversAreClearedUnlessInUse(t *testing.T) {
	forEachFamily(t, func(t *testing.T, f *folder) {
		leftover := f.path + file.TemporarySuffix
		must(t, os.WriteFile(leftover, f.good[:9000], 0o644))
		unlock, err := f.store().Backend.Lock(background, f.set.Specs[0].Name, nil)
		must(t, err)
		_, err = f.set.Load(background, f.store(), tableset.Never)
		must(t, err)
		if _, err := os.Stat(leftover); err != nil {
			t.Errorf("a running build's file was removed: %v", err)
		}
		unlock()
		_, err = f.set.Load(background, f.store(), tableset.Never)
		must(t, err)
		f.verify(t)
	})
}

func TestAnInterruptedBuildKeepsTheOldTable(t *testing.T) {
	forEachFamily(t, func(t *testing.T, f *folder) {
		ctx, cancel := context.WithCancel(background)
		s := pdb.NewStore(pdb.Config{Dir: f.dir, Report: func(e store.Event) {
			if e.Total > 0 && e.Done == e.Total {
				cancel()
			}
		}})
		if _, err := s.Build(ctx, f.set.Specs, true); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want cancellation", err)
		}
		f.verify(t)
	})
}

func TestProgramsShareAFolder(t *testing.T) {
	f := &folder{dir: t.TempDir(), set: usual(t, "5-5-5", "last", 4)}
	var programs sync.WaitGroup
	for i := range 6 {
		programs.Go(func() {
			var err error
			if store := pdb.NewStore(pdb.Config{Dir: f.dir}); i%3 == 0 {
				_, err = store.Build(background, f.set.Specs, true)
			} else {
				_, err = f.set.Load(background, store, tableset.Always)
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
	forEachFamily(t, func(t *testing.T, f *folder) {
		stored, err := f.set.Load(background, f.store(), tableset.Never)
		must(t, err)
		f.dir = filepath.Join(f.path, "below a file")
		db, err := f.set.Load(background, f.store(), tableset.Always)
		must(t, err)
		if !f.said("working from memory") || !slices.Equal(db.Digests(), stored.Digests()) {
			t.Errorf("said %q, with digests %v; want those of the stored tables", f.notices, db.Digests())
		}
		if _, err := f.store().Build(background, f.set.Specs, false); err == nil {
			t.Error("Build reports no error")
		}
	})
}

func TestWhatCannotFitIsRefused(t *testing.T) {
	s := pdb.NewStore(pdb.Config{Dir: t.TempDir()})
	if _, err := s.Build(background, usual(t, "1..10", "last", 5).Specs, false); err == nil || !strings.Contains(err.Error(), "memory") {
		t.Errorf("got %v, want a refusal for memory", err)
	}
	_, err := usual(t, "6-6-6-6", "last", 5).Load(background, s, tableset.InMemory)
	if !errors.Is(err, store.ErrMissing) || !strings.Contains(err.Error(), "pdbgen --size 5x5 --partition 6-6-6-6 --dir ") {
		t.Errorf("got %v, want the command to run", err)
	}
}

// The file in testdata was written in format 1, and must open in every later release.
func TestFormat1KeepsOpening(t *testing.T) {
	verifyTwo(t, pdb.NewStore(pdb.Config{Dir: filepath.Join("testdata", "format1")}))
}

func verifyTwo(t *testing.T, s *store.Store) {
	t.Helper()
	names, err := s.Backend.Names()
	if err != nil || len(names) != 2 {
		t.Fatalf("found the tables %v (%v), want 2", names, err)
	}
	for _, name := range names {
		spec, ok := tableset.Parse(name)
		if !ok {
			t.Fatalf("%s is no table's name", name)
		}
		must(t, s.Verify(background, spec, true))
	}
}

func TestALoadWaitsForAnotherProgramsBuild(t *testing.T) {
	forEachFamily(t, func(t *testing.T, f *folder) {
		must(t, os.Remove(f.path))
		unlock, err := f.store().Backend.Lock(background, f.set.Specs[0].Name, nil)
		must(t, err)
		waited, built := false, false
		s := pdb.NewStore(pdb.Config{Dir: f.dir, Report: func(e store.Event) {
			built = built || e.Total > 0
			if strings.HasPrefix(e.Message, "waiting for another program") {
				waited = true
				must(t, os.WriteFile(f.path, f.good, 0o644))
				unlock()
			}
		}})
		if _, err := f.set.Load(background, s, tableset.Always); err != nil || !waited || built {
			t.Errorf("got %v; it waited: %t, and built: %t", err, waited, built)
		}
	})
}
