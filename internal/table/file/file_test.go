package file

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"go.etcd.io/bbolt"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// fixture is a stored table whose chunks are small enough to need branch pages and several commits.
type fixture struct {
	*testing.T
	indexes pattern.Indexes
	table   *pattern.Table
	path    string
	good    []byte
}

func newFixture(t *testing.T, classic bool) *fixture {
	old := chunkBytes
	chunkBytes = 600
	t.Cleanup(func() { chunkBytes = old })
	f := &fixture{T: t, path: filepath.Join(t.TempDir(), "table")}
	id, _ := pattern.Identify(puzzle.Size{Width: 3, Height: 4}, grid.SetOf(1, 2, 3, 4, 5, 6, 7), 0, classic)
	var err error
	f.table, err = pattern.Build(context.Background(), id, &f.indexes, 1, nil)
	f.must(err)
	f.must(f.write(context.Background()))
	f.good, err = os.ReadFile(f.path)
	f.must(err)
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) write(ctx context.Context) error {
	return Create(f.path, func(sink Sink) error { return f.formOf(f.table.ID).Write(ctx, sink, &f.table.Contents, 2) })
}

func (f *fixture) formOf(id pattern.ID) Form {
	return OfPattern(id, &f.indexes)
}

func (f *fixture) readAs(id pattern.ID) (*pattern.Table, error) {
	table, err := pattern.NewTable(id, &f.indexes)
	f.must(err)
	return table, Open(f.path, func(source Source) error { return f.formOf(id).Read(context.Background(), source, &table.Contents, 2) })
}

// read fails the test if the file loads as anything but the table.
func (f *fixture) read() error {
	f.Helper()
	table, err := f.readAs(f.table.ID)
	if err == nil && (!bytes.Equal(table.Data, f.table.Data) || !slices.Equal(table.Histogram, f.table.Histogram) || table.Digest != f.formOf(f.table.ID).Digest(&f.table.Contents)) {
		f.Fatal("the file loads as another table")
	}
	return err
}

func (f *fixture) readFrom(contents []byte) error {
	f.Helper()
	f.must(os.WriteFile(f.path, contents, 0o644))
	return f.read()
}

func (f *fixture) edit(change func(*bbolt.Tx) error) {
	f.must(os.WriteFile(f.path, f.good, 0o644))
	db, err := bbolt.Open(f.path, 0, nil)
	f.must(err)
	f.must(errors.Join(db.Update(change), db.Close()))
}

func (f *fixture) want(name string, got, want error) {
	f.Helper()
	if !errors.Is(got, want) {
		f.Errorf("%s: got %v, want %v", name, got, want)
	}
}

func TestRoundTrip(t *testing.T) {
	for _, classic := range []bool{false, true} {
		f := newFixture(t, classic)
		f.must(f.read())
	}
}

func TestRuinedFilesAreRefused(t *testing.T) {
	f := newFixture(t, false)
	f.want("empty", f.readFrom(nil), ErrDamaged)
	f.want("foreign", f.readFrom(bytes.Repeat([]byte("not a table\n"), 5000)), ErrDamaged)
	for _, length := range []int{1, 100, 4096, 8192, 20000, len(f.good) / 2} {
		f.want("truncated", f.readFrom(f.good[:length]), ErrDamaged)
	}
	f.edit(func(tx *bbolt.Tx) error { return tx.DeleteBucket(tableBucket) })
	f.want("another program's database", f.read(), ErrDamaged)
	f.edit(func(tx *bbolt.Tx) error { return tx.Bucket(chunkBucket).Delete(chunkKey(7)) })
	f.want("a missing chunk", f.read(), ErrDamaged)
	f.edit(func(tx *bbolt.Tx) error {
		chunks := tx.Bucket(chunkBucket)
		return chunks.Put(chunkKey(7), bytes.Clone(chunks.Get(chunkKey(8))))
	})
	f.want("a chunk out of place", f.read(), ErrDamaged)

	f.must(f.readFrom(f.good))
	other, _ := pattern.Identify(f.table.ID.Size, grid.SetOf(1, 2, 3, 4, 5, 6, 11), 0, false)
	_, err := f.readAs(other)
	f.want("another table", err, ErrDamaged)
}

func TestFlippedBitsAreRefusedOrHarmless(t *testing.T) {
	f := newFixture(t, false)
	rng := rand.New(rand.NewPCG(1, 2))
	refused := 0
	flips := testutil.Sample(120, 900)
	for i := range flips {
		at := rng.IntN(len(f.good))
		if i%3 > 0 {
			// The start of a page has its header and its pointers.
			at = at/4096*4096 + rng.IntN(80)
		}
		contents := bytes.Clone(f.good)
		contents[at] ^= 1 << rng.IntN(8)
		if err := f.readFrom(contents); err != nil {
			f.want("a flipped bit", err, ErrDamaged)
			refused++
		}
	}
	if refused < flips/10 {
		t.Errorf("only %d of %d flips were noticed", refused, flips)
	}
}

func TestALoopOfPagesIsRefused(t *testing.T) {
	f := newFixture(t, false)
	var root, pageSize int
	f.edit(func(tx *bbolt.Tx) error {
		root, pageSize = int(tx.Bucket(chunkBucket).Root()), tx.DB().Info().PageSize
		return nil
	})
	page := f.good[root*pageSize:]
	if binary.NativeEndian.Uint16(page[8:]) != branchFlag {
		t.Fatal("the fixture has no branch page")
	}
	binary.NativeEndian.PutUint64(page[pageHeaderSize+8:], uint64(root))
	f.want("a loop", f.readFrom(f.good), ErrDamaged)
}

func TestANewerFormatSaysSo(t *testing.T) {
	f := newFixture(t, false)
	head := Header{Identity: Identity{Format: 2}}.head(nil)
	f.must(Create(f.path, func(sink Sink) error { return sink.PutHead(head) }))
	f.want("newer", f.read(), ErrNewer)
}

func TestACancelledWriteLeavesTheOldFile(t *testing.T) {
	f := newFixture(t, false)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	f.want("cancelled", f.write(ctx), context.Canceled)
	f.must(f.read())
	_, err := os.Stat(f.path + TemporarySuffix)
	f.want("the temporary file", err, os.ErrNotExist)
}

func TestTheMachinesFaultsAreNotDamage(t *testing.T) {
	for cause, words := range map[error]string{
		syscall.ENOLCK: "cannot lock", syscall.ENOSYS: "cannot lock", syscall.ENOMEM: "ulimit -v",
		&os.PathError{Op: "open", Err: syscall.EMFILE}: "too many open files",
	} {
		if err := openFault(cause, 20000); errors.Is(err, ErrDamaged) || !errors.Is(err, cause) || !strings.Contains(err.Error(), words) {
			t.Errorf("%v became: %v", cause, err)
		}
	}
}

func TestAFileHasNoSlack(t *testing.T) {
	f := newFixture(t, false)
	f.must(Create(f.path, func(sink Sink) error {
		sink.(boltSink).db.AllocSize = 1 << 30 // the file then grows with its mapping, as on Windows
		return f.formOf(f.table.ID).Write(context.Background(), sink, &f.table.Contents, 2)
	}))
	f.must(f.read())
	if info, err := os.Stat(f.path); err != nil || info.Size() != int64(len(f.good)) {
		t.Errorf("the file has %d bytes (%v), want %d", info.Size(), err, len(f.good))
	}
}
