//go:build !js

package keep

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"taquin/internal/table/file"
)

// lockFolder has a lock file for each table. They are never removed, since two
// programs could then hold different files of one name.
const lockFolder = "locks"

func (f *folder) make() error {
	if err := os.MkdirAll(filepath.Join(f.dir, lockFolder), 0o755); err != nil {
		return fmt.Errorf("cannot write to the folder of tables: %w", err)
	}
	return nil
}

func (f *folder) lockOf(name string) *flock.Flock {
	return flock.New(filepath.Join(f.dir, lockFolder, name+".lock"), flock.SetPermissions(0o666))
}

// Lock takes a lock that the system lets go of if the program dies.
func (f *folder) Lock(ctx context.Context, name string, waiting func()) (unlock func(), err error) {
	lock := f.lockOf(name)
	locked, err := lock.TryLock()
	if err == nil && !locked {
		waiting()
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	return func() { _ = lock.Unlock() }, nil
}

func (f *folder) Tidy() {
	names, _ := f.namesBefore(tableSuffix + file.TemporarySuffix)
	if len(names) == 0 || f.make() != nil {
		return
	}
	for _, name := range names {
		lock := f.lockOf(name)
		if locked, _ := lock.TryLock(); locked {
			_ = os.Remove(f.Path(name) + file.TemporarySuffix)
			_ = lock.Unlock()
		}
	}
}
