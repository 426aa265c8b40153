//go:build !unix

package wholefile

import (
	"os"
	"time"
)

// Windows removes no file that is open, which serves as the lock.
func lock(*os.File) (unlock func()) { return func() {} }

func removeUnlocked(path string) {
	// A writer closes its file just before it renames it.
	info, err := os.Stat(path)
	if err == nil && time.Since(info.ModTime()) > time.Minute {
		_ = os.Remove(path)
	}
}
