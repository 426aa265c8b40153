// Package wholefile writes a file whole or not at all.
package wholefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes. If anything fails, the
// old file stays as it was. A link is followed, a file that may not be written is
// refused, and a device or a pipe, which cannot be replaced, is written in place.
func Write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case err == nil && !old.Mode().IsRegular():
		return writeTo(path, os.O_TRUNC, fill, nil)
	case err == nil:
		// A rename would not ask.
		err = writeTo(path, 0, func(io.Writer) error { return nil }, nil)
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	}
	if err != nil {
		return err
	}
	target := followLinks(path)
	dir, _ := filepath.Split(target)
	// The file's own name may be too long to add to.
	temporary := dir + "taquin-" + rand.Text()[:8] + ".tmp"
	err = writeTo(temporary, os.O_CREATE|os.O_EXCL, fill, func(file *os.File) error {
		if old != nil {
			_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
		}
		return file.Sync()
	})
	if err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	// The user knows the file by its own name.
	if fault, is := errors.AsType[*fs.PathError](err); is && fault.Path == temporary {
		fault.Path = path
	}
	return err
}

// followLinks returns the file that path stands for, which need not exist. The links
// must not form a loop. No path is cleaned, as ".." after a link is not its parent.
func followLinks(path string) string {
	for {
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = dir + target
		}
		path = target
	}
}

// WriteBytes is [Write] for contents that are in memory.
func WriteBytes(path string, contents []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

func writeTo(path string, flags int, fill func(io.Writer) error, finish func(*os.File) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	if err = fill(buffer); err == nil {
		err = buffer.Flush()
	}
	if err == nil && finish != nil {
		err = finish(file)
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	return err
}
