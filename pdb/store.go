package pdb

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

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
type Store struct {
	config  Config
	indexes pattern.Indexes

	reporting sync.Mutex
	// busy is held while tables are built or loaded, as that takes all cores and much memory.
	busy *semaphore.Weighted
	// resident has the tables that some Database still uses.
	resident sync.Map // of pattern.ID to weak.Pointer[pattern.Table]
}

// NewStore returns a store. It touches no file until it is used.
func NewStore(config Config) *Store {
	if config.Dir == "" {
		config.Dir = os.Getenv("TAQUIN_DIR")
	}
	if cache, err := os.UserCacheDir(); config.Dir == "" && err == nil {
		config.Dir = filepath.Join(cache, "taquin")
	}
	if config.Threads <= 0 {
		config.Threads = runtime.GOMAXPROCS(0)
	}
	return &Store{config: config, busy: semaphore.NewWeighted(1)}
}

// Dir returns the folder of the tables. It is empty if the user has no cache folder.
func (s *Store) Dir() string { return s.config.Dir }

const tableSuffix = ".pdb"

// path names a table's file by its identity, so that all who need the table find it.
func (s *Store) path(id pattern.ID) string {
	digits := (id.Size.Cells() + 3) / 4
	return filepath.Join(s.config.Dir, fmt.Sprintf("%v-%v-%0*x-%0*x%s", id.Size, kindOf(id), digits, id.Cells, digits, id.Region, tableSuffix))
}

func (s *Store) report(event Event) {
	if s.config.Report != nil {
		s.reporting.Lock()
		defer s.reporting.Unlock()
		s.config.Report(event)
	}
}

func (s *Store) notify(format string, args ...any) {
	s.report(Event{Message: fmt.Sprintf(format, args...)})
}
