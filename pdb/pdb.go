// Package pdb builds and keeps the tables, or pattern databases, that package search reads.
//
// A solver needs none of this: it finds the user's folder, and builds what its work
// repays. Use [NewStore] to choose the folder, and [Build] to fill it ahead of time.
package pdb

import (
	"cmp"
	"context"

	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/internal/table/file"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
)

// Config sets up a [Store].
type Config struct {
	// Dir is the folder of the tables. The default is $TAQUIN_DIR, or else
	// "taquin" in the user's cache folder.
	Dir string
	// Threads is the number of cores that build and load. The default is all.
	Threads int
	// Report, if set, is told of long work. Calls never overlap.
	Report func(Event)
}

// Event is a notice for the user, if its Message is not empty. Otherwise it says
// that Done of the Total entries of some Table are built.
type Event = store.Event

// Store is a folder of tables, one to a file. It is safe for concurrent use, and
// several programs may share the folder.
type Store = store.Store

// NewStore returns a store. It touches no file until it is used.
func NewStore(config Config) *Store {
	return store.New(store.Folder(cmp.Or(config.Dir, store.DefaultDir())), config.Threads, config.Report)
}

// Kind says how a table treats the blank.
type Kind = tableset.Kind

const (
	// ZeroAware tables have an entry for each region that can hold the blank. They are the default.
	ZeroAware = tableset.ZeroAware
	// Classic tables keep the least value over the blank's positions.
	Classic = tableset.Classic
)

// The faults of a table, for errors.Is. The messages name the file and the remedy.
var (
	ErrMissing = store.ErrMissing
	ErrDamaged = file.ErrDamaged
	ErrNewer   = file.ErrNewer
)

// Tables names some tables, as the flags of pdbgen do.
type Tables struct {
	Goal  puzzle.Board
	Rules puzzle.Rules
	// Partition is a name, such as "7-8", or lists of the goal's tiles, such as "1..7/8..15".
	// Several may be joined by "+". The default is the recommended one.
	Partition string
	Kind      Kind
}

// Build stores those of the tables that are missing or damaged, and returns how many they were.
func Build(ctx context.Context, s *Store, tables Tables) (built int, err error) {
	if tables.Goal.Size().Cells() == 0 {
		return 0, invalid.Errorf("the goal is empty")
	}
	game, err := rules.New(tables.Rules, tables.Goal)
	if err != nil {
		return 0, invalid.Mark(err)
	}
	return tableset.Build(ctx, s, game, tableset.Choice{Partition: tables.Partition, Kind: tables.Kind}, false)
}
