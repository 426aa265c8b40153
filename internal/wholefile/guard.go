package wholefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
)

// Refusal says that a write would destroy somebody's work.
type Refusal struct{ Path, Reason string }

func (r *Refusal) Error() string { return r.Path + " " + r.Reason }

// Foreign returns the refusal of a file that is in the way.
func Foreign(path string) error {
	return &Refusal{path, "is in the way, and this command did not write it for the same job; move it, or choose another name or folder"}
}

// Guard holds a command to one rule: it never writes over its own input, and it replaces or
// deletes only a file that the user named as its output, or that it wrote for the same job.
// A command asks about each of its files before it starts the work.
//
// Files are known by identity, so links and other spellings count. The zero Guard
// knows no input. It is safe for concurrent use once it has been told the inputs and the streams.
type Guard struct {
	// streams are the files that the standard output and error lead into.
	inputs, streams files

	mutex sync.Mutex
	named []string
}

// files is a set of regular files.
type files []fs.FileInfo

func (f *files) add(info fs.FileInfo, err error) {
	if err == nil && info.Mode().IsRegular() {
		*f = append(*f, info)
	}
}

func (f files) has(info fs.FileInfo) bool {
	return slices.ContainsFunc(f, func(member fs.FileInfo) bool { return os.SameFile(member, info) })
}

// Reads notes files that the command reads. Those that do not exist are passed over.
func (g *Guard) Reads(paths ...string) {
	for _, path := range paths {
		g.inputs.add(os.Stat(path))
	}
}

// ReadsStream notes the file behind a stream such as the standard input, if there is one.
func (g *Guard) ReadsStream(stream io.Reader) {
	if file, is := stream.(*os.File); is {
		g.inputs.add(file.Stat())
	}
}

// WritesStream notes the file behind a stream such as the standard output, which no other output may then replace.
func (g *Guard) WritesStream(stream io.Writer) {
	if file, is := stream.(*os.File); is {
		g.streams.add(file.Stat())
	}
}

// Stream allows a stream such as the standard output, unless it leads into an input.
func (g *Guard) Stream(stream io.Writer, name string) error {
	file, is := stream.(*os.File)
	if !is {
		return nil
	}
	info, err := file.Stat()
	if err == nil && g.inputs.has(info) {
		return &Refusal{name, "leads into an input of this command"}
	}
	return nil
}

// Named allows a file that the user named as an output, unless it is an input or another output.
func (g *Guard) Named(path string) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if _, err := g.check(path); err != nil {
		return err
	}
	g.named = append(g.named, path)
	return nil
}

// Chosen allows a file whose name the command chose, to be written or deleted. If
// it exists, isOwn must know its contents as what the command wrote for the same job.
func (g *Guard) Chosen(path string, isOwn func(contents io.Reader) bool) error {
	g.mutex.Lock()
	old, err := g.check(path)
	g.mutex.Unlock()
	if old == nil {
		return err
	}
	if !old.Mode().IsRegular() {
		return Foreign(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if !isOwn(file) {
		return Foreign(path)
	}
	return nil
}

// check applies what holds for every output, and returns the file that is there, if any.
func (g *Guard) check(path string) (fs.FileInfo, error) {
	sweepOnce(folderOf(followLinks(path)), g.inputs)
	for _, other := range g.named {
		if isSamePlace(path, other) {
			return nil, &Refusal{path, "would be written twice by this command; choose another name"}
		}
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case err != nil:
		return nil, err
	case g.inputs.has(info):
		return nil, &Refusal{path, "is an input of this command, and would be written over; choose another name or folder"}
	case g.streams.has(info):
		return nil, &Refusal{path, "is where the standard output or error goes, which would be lost; choose another name"}
	}
	return info, nil
}

// isSamePlace reports whether writing to one path would replace the other, though neither need exist.
func isSamePlace(a, b string) bool {
	a, b = followLinks(a), followLinks(b)
	if filepath.Base(a) != filepath.Base(b) {
		return false
	}
	first, err := os.Stat(folderOf(a))
	second, otherErr := os.Stat(folderOf(b))
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// markWithin is how far into a file [Marked] looks.
const markWithin = 4096

// Marked returns a test for [Guard.Chosen], which knows a file by a mark in its first 4 KiB.
func Marked(mark string) func(io.Reader) bool {
	return func(contents io.Reader) bool {
		head, err := io.ReadAll(io.LimitReader(contents, markWithin))
		return err == nil && bytes.Contains(head, []byte(mark))
	}
}

// Equal returns a test for [Guard.Chosen], which knows a file that would be written again as it is.
func Equal(want []byte) func(io.Reader) bool {
	return func(contents io.Reader) bool {
		got, err := io.ReadAll(io.LimitReader(contents, int64(len(want))+1))
		return err == nil && bytes.Equal(got, want)
	}
}

// CanWrite returns the error that [Write] would give for a bad name, and leaves the file as it is.
func CanWrite(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder", path)
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil // opening a pipe would end its reader's wait
	}
	trial := errors.New("only a trial")
	err = Write(path, func(io.Writer) error { return trial })
	if err == trial {
		return nil
	}
	return err
}
