package pdb

import (
	"os"
	"path/filepath"
	"runtime"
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

// Store is a folder of tables.
type Store struct {
	config Config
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
	return &Store{config: config}
}

// Dir returns the folder of the tables. It is empty if the user has no cache folder.
func (s *Store) Dir() string { return s.config.Dir }
