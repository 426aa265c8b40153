//go:build !js

package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"taquin/internal/machine"
	"taquin/internal/table/file"
	"taquin/internal/text"
)

const tableSuffix = ".pdb"

// Folder keeps each table in a file of dir, which several programs may share. If
// dir is empty, it keeps nothing.
func Folder(dir string) Backend {
	if dir == "" {
		return nowhere{}
	}
	return &folder{dir: dir}
}

type folder struct {
	dir string
	// heads spares the opening of a file that has not changed. A search asks for a head several times.
	heads sync.Map // of name to knownHead
}

type knownHead struct {
	file.Head
	of fs.FileInfo
}

func (k knownHead) holdsFor(now fs.FileInfo) bool {
	return os.SameFile(k.of, now) && k.of.Size() == now.Size() && k.of.ModTime().Equal(now.ModTime()) && k.of.Mode() == now.Mode()
}

func (f *folder) Place() string { return f.dir }

func (f *folder) Path(name string) string { return filepath.Join(f.dir, name+tableSuffix) }

func (f *folder) Names() ([]string, error) { return f.namesBefore(tableSuffix) }

func (f *folder) namesBefore(suffix string) (names []string, err error) {
	entries, err := os.ReadDir(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if name, found := strings.CutSuffix(entry.Name(), suffix); found {
			names = append(names, name)
		}
	}
	return names, nil
}

func (f *folder) Stat(name string) (head file.Head, bytes int64, err error) {
	info, err := os.Stat(f.Path(name))
	if err != nil {
		return head, 0, orMissing(err)
	}
	known, ok := f.heads.Load(name)
	if ok && known.(knownHead).holdsFor(info) {
		return known.(knownHead).Head, info.Size(), nil
	}
	err = f.Open(name, func(source file.Source) error {
		head = source.Head
		f.heads.Store(name, knownHead{head, info})
		return nil
	})
	return head, info.Size(), err
}

func (f *folder) Open(name string, use func(file.Source) error) error {
	return orMissing(file.Open(f.Path(name), use))
}

func orMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return ErrMissing
	}
	return err
}

func (f *folder) Prepare(needed int64) error {
	if err := f.make(); err != nil {
		return err
	}
	free, err := machine.FreeDisk(f.dir)
	if err == nil && needed > free {
		err = fmt.Errorf("the tables need up to %s of disk, but only %s is free in %s", text.Bytes(needed), text.Bytes(free), f.dir)
	}
	return err
}

func (f *folder) Create(name string, fill func(file.Sink) error) error {
	return file.Create(f.Path(name), fill)
}
