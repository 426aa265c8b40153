package store

import (
	"context"
	"errors"

	"taquin/internal/table/file"
)

// Backend holds the stored parts of tables by name, and knows nothing of what they mean.
// There are two: [Folder] and [InBlobs]. It is safe for concurrent use.
type Backend interface {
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

	// Prepare gets ready to take so many bytes, or says why it cannot.
	Prepare(bytes int64) error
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
