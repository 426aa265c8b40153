package file

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

func TestAColdFileIsReadAhead(t *testing.T) {
	f := &fixture{T: t, path: filepath.Join(t.TempDir(), "table")}
	id, _ := pattern.Identify(puzzle.Size{Width: 4, Height: 4}, grid.SetOf(1, 2, 3, 4, 5, 6, 7), 0, true)
	var err error
	f.table, err = pattern.NewTable(id, &f.indexes)
	f.must(err)
	_, _ = rand.NewChaCha8([32]byte{}).Read(f.table.Data) // 58 MB that do not compress
	f.must(f.write(t.Context()))

	file, err := os.Open(f.path)
	f.must(err)
	defer file.Close()
	f.must(unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED))
	var before, after unix.Rusage
	f.must(unix.Getrusage(unix.RUSAGE_SELF, &before))
	f.must(f.read())
	f.must(unix.Getrusage(unix.RUSAGE_SELF, &after))

	pages := int64(len(f.table.Data) / os.Getpagesize())
	if read := int64(after.Inblock-before.Inblock) * 512; read < int64(len(f.table.Data))/2 {
		t.Skip("the temporary folder's files cannot be evicted from memory")
	}
	if faults := int64(after.Majflt - before.Majflt); faults > pages/20 {
		t.Errorf("%d of %d pages were each a read of their own", faults, pages)
	}
}
