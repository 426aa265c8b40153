// Package wholefile writes a file whole or not at all, and has the rule on which files a command may write.
package wholefile

import (
	"bufio"
	"cmp"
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
	// This also asks for the permission, which a rename would not.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(path, nil, fill)
	} else if err != nil {
		return err
	}
	old, err := file.Stat()
	if err == nil && !old.Mode().IsRegular() {
		return cmp.Or(fillBuffered(file, fill), file.Close())
	}
	if err := cmp.Or(err, file.Close()); err != nil {
		return err
	}
	return replace(path, old, fill)
}

// WriteBytes is [Write] for contents that are in memory.
func WriteBytes(path string, contents []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

// replace writes a temporary file and renames it. The old file is nil if there is none.
func replace(path string, old fs.FileInfo, fill func(io.Writer) error) (err error) {
	defer func() {
		// The user knows the file by its own name.
		fault, is := errors.AsType[*fs.PathError](err)
		if is && temporaryName.MatchString(filepath.Base(fault.Path)) {
			fault.Path = path
		}
	}()
	target := followLinks(path)
	file, unlock, err := createTemporary(folderOf(target))
	if err != nil {
		return err
	}
	defer unlock()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	err = fillBuffered(file, fill)
	if err == nil {
		err = file.Sync()
	}
	err = cmp.Or(err, file.Close())
	if err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

func fillBuffered(file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(file)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// maxLinks ends a loop of links. No system follows so many.
const maxLinks = 256

// followLinks returns the file that path stands for, which need not exist.
func followLinks(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = folderOf(path) + target
		}
		path = target
	}
	return path
}

// folderOf returns what goes before a file's name. It is not cleaned, as ".." after a link is not its parent.
func folderOf(path string) string {
	folder, _ := filepath.Split(path)
	return cmp.Or(folder, "."+string(filepath.Separator))
}
