// Package store builds, keeps, checks and loads tables of any kind.
//
// A [Spec] tells the [Store] all that it needs of one table, and a [Backend] says where the bytes go.
package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"taquin/internal/table"
	"taquin/internal/table/file"
)

// Event is a notice, or a step in the building of a table.
type Event struct {
	// Message, if not empty, is a notice for the user, and the other fields are zero.
	Message string
	// Table names the table being built. Done of its Total entries are ready; the
	// last event of a build that succeeds has Done equal to Total.
	Table       string
	Done, Total uint64
}

// Store is the tables of one backend, and those of them that are in memory. It is
// safe for concurrent use, and several programs may share the backend.
type Store struct {
	// Backend is where the tables are kept.
	Backend Backend
	threads int

	report    func(Event)
	reporting sync.Mutex
	// Large tables take all cores and much memory, so they come one at a time. Small ones need not wait for them.
	large, small *semaphore.Weighted
	resident     sync.Map // of name to weak.Pointer[table.Contents]
}

// New returns a store that builds and loads on some threads, or on all cores if
// that is 0. If report is not nil, it is told of long work; calls never overlap.
func New(backend Backend, threads int, report func(Event)) *Store {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	return &Store{Backend: backend, threads: threads, report: report, large: semaphore.NewWeighted(1), small: semaphore.NewWeighted(int64(threads))}
}

// DefaultDir is $TAQUIN_DIR, or else "taquin" in the user's cache folder, if there is one.
func DefaultDir() string {
	dir := os.Getenv("TAQUIN_DIR")
	cache, err := os.UserCacheDir()
	if dir == "" && err == nil {
		return filepath.Join(cache, "taquin")
	}
	return dir
}

// Dir returns the folder of the tables. It is empty if there is none.
func (s *Store) Dir() string { return s.Backend.Place() }

// DirFlag returns what to add to a command so that it uses this store.
func (s *Store) DirFlag() string {
	dir := s.Dir()
	if dir == DefaultDir() {
		return ""
	}
	if strings.ContainsAny(dir, " '()&;") {
		dir = `"` + dir + `"`
	}
	return " --dir " + dir
}

// Header returns a stored table's header, without checking its chunks, and the bytes that it takes there.
func (s *Store) Header(spec Spec) (header file.Header, bytes int64, err error) {
	head, bytes, err := s.Backend.Stat(spec.Name)
	if err == nil {
		header, err = spec.Form.Decode(head)
	}
	if err != nil {
		return file.Header{}, bytes, s.fault(spec, err)
	}
	return header, bytes, nil
}

func (s *Store) checkHeader(spec Spec) error {
	_, _, err := s.Header(spec)
	return err
}

// read loads a stored table, and checks it.
func (s *Store) read(ctx context.Context, spec Spec) (t *table.Contents, err error) {
	err = s.Backend.Open(spec.Name, func(source file.Source) error {
		t, err = spec.New()
		if err != nil {
			return err
		}
		return spec.Form.Read(ctx, source, t, s.threads)
	})
	if err == nil {
		return t, nil
	}
	if t != nil {
		t.Free()
	}
	return nil, s.fault(spec, err)
}

// fault names the table that an error came from, and the remedy.
func (s *Store) fault(spec Spec, cause error) error {
	path := s.Backend.Path(spec.Name)
	switch {
	case errors.Is(cause, file.ErrNewer):
		return fmt.Errorf("table %s was %w and is left alone; upgrade Taquin, or use another folder", path, cause)
	case needsBuilding(cause):
		return fmt.Errorf("table %s is %w; to build it, run: %s", path, cause, spec.Command+s.DirFlag())
	}
	return fmt.Errorf("table %s: %w", path, cause)
}

// needsBuilding reports whether building a table anew is the cure for an error.
func needsBuilding(err error) bool {
	return errors.Is(err, ErrMissing) || errors.Is(err, file.ErrDamaged)
}

func (s *Store) notify(format string, args ...any) {
	s.send(Event{Message: fmt.Sprintf(format, args...)})
}

func (s *Store) send(event Event) {
	if s.report != nil {
		s.reporting.Lock()
		defer s.reporting.Unlock()
		s.report(event)
	}
}
