package wholefile

import (
	"crypto/rand"
	"os"
	"regexp"
	"sync"
)

// A temporary file is locked for as long as its writer lives. One that
// is not was left by a kill, and the next writer in its folder removes it.

var temporaryName = regexp.MustCompile(`^taquin-[A-Z2-7]{8}\.tmp$`)

// createTemporary makes a file in a folder. Its lock lasts until unlock is called, even if it is closed.
func createTemporary(folder string) (file *os.File, unlock func(), err error) {
	sweepOnce(folder, nil)
	for {
		// The final name may be too long to add to.
		file, err = os.OpenFile(folder+"taquin-"+rand.Text()[:8]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, nil, err
		}
		unlock = lock(file)
		_, err = os.Lstat(file.Name())
		if !os.IsNotExist(err) {
			return file, unlock, nil
		}
		// Another program swept it away before it was locked.
		unlock()
		_ = file.Close()
	}
}

// swept keeps a batch of many files from listing their folder for each.
var swept sync.Map

func sweepOnce(folder string, spared files) {
	if _, done := swept.LoadOrStore(folder, true); !done {
		sweep(folder, spared)
	}
}

// sweep does what it can: a file that stays is no reason to stop the work.
func sweep(folder string, spared files) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !temporaryName.MatchString(entry.Name()) {
			continue
		}
		info, err := os.Stat(folder + entry.Name())
		if err == nil && !spared.has(info) {
			removeUnlocked(folder + entry.Name())
		}
	}
}
