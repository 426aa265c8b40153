package wholefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks a file's contents, and that its folder has nothing else.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); err != nil || string(got) != want || len(entries) != 1 {
		t.Errorf("got %.20q (%v) among %v, want %q alone", got, err, entries, want)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), strings.Repeat("n", 250)), errors.New("the disk is full")
	must(t, WriteBytes(path, []byte("old")))
	err := Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
	must(t, WriteBytes(path, []byte("new")))
	wantOnly(t, path, "new")
}

func TestAnErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "file")
	if err := WriteBytes(path, nil); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path+":") {
		t.Errorf("got %v", err)
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions, and links only for some users")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	relative, err := filepath.Rel(filepath.Dir(link), target)
	must(t, errors.Join(err, os.Symlink(relative, link)))
	must(t, WriteBytes(link, []byte("first")))
	must(t, os.Chmod(target, 0o600))
	must(t, WriteBytes(link, []byte("second")))
	wantOnly(t, target, "second")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is now %v (%v)", info, err)
	}
	must(t, os.Chmod(target, 0o400))
	if err := WriteBytes(link, nil); os.Getuid() != 0 && !errors.Is(err, fs.ErrPermission) {
		t.Errorf("a read-only file gave %v", err)
	}
	must(t, errors.Join(os.Remove(target), os.Symlink(link, target)))
	if WriteBytes(link, nil) == nil {
		t.Error("a loop of links is written")
	}
}

func TestAPipeIsWrittenInPlace(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux gives every pipe a name")
	}
	out, in, err := os.Pipe()
	must(t, err)
	defer out.Close()
	must(t, errors.Join(WriteBytes(fmt.Sprint("/proc/self/fd/", in.Fd()), []byte("text")), in.Close()))
	if got, err := io.ReadAll(out); err != nil || string(got) != "text" {
		t.Errorf("got %q (%v)", got, err)
	}
}
