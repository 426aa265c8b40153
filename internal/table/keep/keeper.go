// Package keep says where tables are kept.
//
// A [Keeper] holds the stored parts of tables under names, and knows nothing of
// what they mean. There are two: [Folder], with one bbolt file a table, and
// [InBlobs], over anything that can get, put, list and delete named bytes. A
// [Shelf] reads and writes tables through a keeper, and checks each one's identity
// and digest, whichever the keeper is.
//
// A pdb.Store is a Shelf under another name. So a browser, which has no files,
// implements [Blobs] over IndexedDB, and does this:
//
//	machine.SetBudget(1 << 30) // the memory that the page may take
//	shelf := keep.NewShelf(keep.InBlobs("this browser", blobs), threads, report)
//	store := (*pdb.Store)(shelf)
//
// To forget a table, it calls [DeleteBlobs] with the Path of the table's pdb.Info.
package keep

import (
	"context"
	"errors"

	"taquin/internal/table/file"
)

// Keeper holds tables by name. It is safe for concurrent use.
type Keeper interface {
	// Place says where the tables are, and Path where one of them is, for people.
	Place() string
	Path(name string) string
	// Names lists what is kept, in ascending order.
	Names() ([]string, error)
	// Stat returns a table's head, and the bytes that the table takes, which it may
	// know even if it fails. For a table that is not kept, Stat and Open give [ErrMissing].
	Stat(name string) (head file.Head, bytes int64, err error)
	// Open lends a table's parts to use.
	Open(name string, use func(file.Source) error) error

	// Prepare gets ready to take tables of these sizes, or says why it cannot.
	Prepare(sizes []int64) error
	// Lock makes the caller the one writer of a name. It calls waiting if it must wait.
	Lock(ctx context.Context, name string, waiting func()) (unlock func(), err error)
	// Create keeps the parts that fill gives. If it fails, a sound table of that name stays sound.
	Create(name string, fill func(file.Sink) error) error
	// Tidy removes what writers that were killed left behind, as far as it can.
	Tidy()
}

// ErrMissing reports a table that is not kept.
var ErrMissing = errors.New("not built")

// ErrNoFolder reports that there is nowhere to keep tables.
var ErrNoFolder = errors.New("there is no folder for tables: set TAQUIN_DIR")
