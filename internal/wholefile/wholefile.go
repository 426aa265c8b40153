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
// old file stays as it was. A link is followed, and a device or a pipe, which
// cannot be replaced, is written in place.
func Write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return writeTo(path, os.O_TRUNC, fill, nil)
	}
	draft := path + "." + rand.Text()[:8] + ".tmp"
	defer os.Remove(draft)
	err = writeTo(draft, os.O_CREATE|os.O_EXCL, fill, func(file *os.File) error {
		if old != nil {
			_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
		}
		return file.Sync()
	})
	if err == nil {
		err = os.Rename(draft, path)
	}
	// The user knows the file by its own name.
	if fault, is := errors.AsType[*fs.PathError](err); is && fault.Path == draft {
		fault.Path = path
	}
	return err
}

// WriteBytes is [Write] for contents that are at hand.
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
