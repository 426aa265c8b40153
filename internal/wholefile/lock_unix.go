//go:build unix

package wholefile

import (
	"os"

	"golang.org/x/sys/unix"
)

// lock goes through the file's own opening, since SMB refuses the writes of any other.
// Where the file system has no locks it does nothing, and neither does removeUnlocked.
func lock(file *os.File) (unlock func()) {
	held, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	_ = unix.Flock(held, unix.LOCK_EX)
	return func() { _ = unix.Close(held) }
}

func removeUnlocked(path string) {
	// NFS gives an exclusive lock only on a file that is open for writing.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer file.Close()
	if unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil {
		_ = os.Remove(path)
	}
}
