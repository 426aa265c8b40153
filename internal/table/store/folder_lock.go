//go:build !js

package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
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
	if err := os.MkdirAll(filepath.Join(f.dir, lockFolder), 0o777); err != nil {
		return fmt.Errorf("cannot write to the folder of tables: %w", err)
	}
	return nil
}

// tryLock opens the lock file for writing, as NFS gives an exclusive lock on no other.
// Package flock would reopen it so only if the umask had left all its permissions.
func (f *folder) tryLock(name string) (lock *flock.Flock, locked bool, err error) {
	// Another user's file can still be locked for reading alone, on a local disk.
	for _, access := range []int{os.O_RDWR, os.O_RDONLY} {
		lock = flock.New(filepath.Join(f.dir, lockFolder, name+".lock"), flock.SetFlag(os.O_CREATE|access), flock.SetPermissions(0o666))
		locked, err = lock.TryLock()
		if !errors.Is(err, fs.ErrPermission) {
			break
		}
	}
	return lock, locked, err
}

// Lock takes a lock that the system lets go of if the program dies.
func (f *folder) Lock(ctx context.Context, name string, waiting func()) (unlock func(), err error) {
	lock, locked, err := f.tryLock(name)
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
		lock, locked, _ := f.tryLock(name)
		if locked {
			_ = os.Remove(f.Path(name) + file.TemporarySuffix)
			_ = lock.Unlock()
		}
	}
}
