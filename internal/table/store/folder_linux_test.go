package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// NFS turns flock into a lock on the file's bytes, which must be open for writing.
func TestTheBuildLockIsOpenForWriting(t *testing.T) {
	folder := Folder(t.TempDir())
	if err := folder.Prepare(0); err != nil {
		t.Fatal(err)
	}
	unlock, err := folder.Lock(t.Context(), "name", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	descriptors, _ := filepath.Glob("/proc/self/fd/*")
	for _, descriptor := range descriptors {
		if target, _ := os.Readlink(descriptor); strings.HasSuffix(target, "name.lock") {
			// The link's permissions are the descriptor's mode.
			if info, err := os.Lstat(descriptor); err != nil || info.Mode()&0o200 == 0 {
				t.Errorf("the lock is not open for writing (%v)", err)
			}
			return
		}
	}
	t.Error("the lock is not open")
}
