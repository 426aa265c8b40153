package pdb

import (
	"cmp"
	"os"
	"path/filepath"

	"taquin/internal/table/keep"
	"taquin/internal/table/pattern"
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

// Event is a notice, or a step in the building of a table.
type Event struct {
	// Message, if not empty, is a notice for the user, and the other fields are zero.
	Message string
	// Table names the table being built. Done of its Total entries are ready; the
	// last event of a build that succeeds has Done equal to Total.
	Table       string
	Done, Total uint64
}

// Store is a folder of tables, one to a file. It is safe for concurrent use, and
// several programs may share the folder.
type Store keep.Shelf

// NewStore returns a store. It touches no file until it is used.
func NewStore(config Config) *Store {
	var report func(keep.Event)
	if config.Report != nil {
		report = func(event keep.Event) { config.Report(Event(event)) }
	}
	return (*Store)(keep.NewShelf(keep.Folder(cmp.Or(config.Dir, defaultDir())), config.Threads, report))
}

func defaultDir() string {
	dir := os.Getenv("TAQUIN_DIR")
	if cache, err := os.UserCacheDir(); dir == "" && err == nil {
		return filepath.Join(cache, "taquin")
	}
	return dir
}

// Dir returns the folder of the tables. It is empty if the user has no cache folder.
func (s *Store) Dir() string { return s.keeper().Place() }

func (s *Store) shelf() *keep.Shelf { return (*keep.Shelf)(s) }

func (s *Store) keeper() keep.Keeper { return s.shelf().Keeper() }

func (s *Store) path(id pattern.ID) string { return s.keeper().Path(id.Name()) }
