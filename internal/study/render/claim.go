package render

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"taquin/internal/wholefile"

	"github.com/gofrs/flock"
)

const lockName = "running.lock"

// Claim makes a study's folder, and refuses it to other studies until release is
// called or the program dies.
func Claim(dir string) (release func(), err error) {
	if err := cmp.Or(os.MkdirAll(dir, 0o777), Check(dir, new(wholefile.Guard))); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, lockName)
	info, err := os.Lstat(path)
	if err == nil && info.Size() > 0 {
		return nil, wholefile.Foreign(path)
	}
	// NFS gives an exclusive lock only on a file that is open for writing.
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for {
		locked, err := lock.TryLock()
		switch {
		case errors.Is(err, syscall.ENOLCK), errors.Is(err, errors.ErrUnsupported):
			// Where the file system has no locks, no study could run otherwise.
			return func() { _ = os.Remove(path) }, nil
		case err != nil:
			return nil, err
		case !locked:
			return nil, fmt.Errorf("another study is writing to %s; wait for it to end, or choose another folder", dir)
		}
		// A study that has just ended may have removed the file that is now locked.
		held, heldErr := lock.Stat()
		named, namedErr := os.Stat(path)
		err = cmp.Or(heldErr, namedErr)
		if err == nil && os.SameFile(held, named) {
			return func() { unlock(lock) }, nil
		}
		_ = lock.Unlock()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
}

func unlock(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil {
		_ = os.Remove(lock.Path()) // Windows removes only a file that nobody has open
	}
}
