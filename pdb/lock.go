package pdb

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"taquin/internal/table/file"
)

// lockFolder has a lock file for each table. They are never removed, since two
// programs could then hold different files of one name.
const lockFolder = "locks"

func (s *Store) makeFolder() error {
	if s.Dir() == "" {
		return errNoFolder
	}
	if err := os.MkdirAll(filepath.Join(s.Dir(), lockFolder), 0o755); err != nil {
		return fmt.Errorf("cannot write to the folder of tables: %w", err)
	}
	return nil
}

func (s *Store) lockOf(path string) *flock.Flock {
	return flock.New(filepath.Join(s.Dir(), lockFolder, strings.TrimSuffix(filepath.Base(path), tableSuffix)+".lock"), flock.SetPermissions(0o666))
}

// lock makes this program the one builder of a table. The system lets go of the
// lock if the program dies.
func (s *Store) lock(ctx context.Context, n need) (*flock.Flock, error) {
	lock := s.lockOf(s.path(n.id))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		s.notify("waiting for another program that is building %v", n)
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	return lock, nil
}

// clearLeftovers removes the files of builds that were killed, as far as it can.
func (s *Store) clearLeftovers() {
	entries, _ := os.ReadDir(s.Dir())
	for _, entry := range entries {
		table, temporary := strings.CutSuffix(entry.Name(), file.TemporarySuffix)
		if !temporary || !strings.HasSuffix(table, tableSuffix) || s.makeFolder() != nil {
			continue
		}
		lock := s.lockOf(table)
		if locked, _ := lock.TryLock(); locked {
			_ = os.Remove(filepath.Join(s.Dir(), entry.Name()))
			_ = lock.Unlock()
		}
	}
}
