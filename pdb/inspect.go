package pdb

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"taquin/internal/table/colour"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// Info describes a table file.
type Info struct {
	Path string
	// Err says why the file cannot be used. The fields after Tiles may then be zero.
	Err error

	// Metric is set just for a table of other rules. Such a table has no Tiles, and its Goal shows only its size.
	Metric puzzle.Metric
	Kind   Kind
	// Goal and Tiles are a pattern that the table serves. Goal is zero if the file is foreign.
	Goal  puzzle.Board
	Tiles []int

	FileBytes int64
	Format    int
	Digest    string
	// Entries leaves out padding. Histogram counts those of each value from 0; it
	// sums to less if some entries cannot be reached.
	Entries   uint64
	Histogram []uint64
}

// Mean returns the mean value of the reachable entries.
func (i Info) Mean() float64 {
	var count, sum float64
	for value, entries := range i.Histogram {
		count, sum = count+float64(entries), sum+float64(value)*float64(entries)
	}
	return sum / max(count, 1)
}

// List describes every table in the folder, from the headers alone.
func (s *Store) List() ([]Info, error) {
	names, err := s.keeper().Names()
	if err != nil {
		return nil, err
	}
	var infos []Info
	for _, name := range names {
		if id, ok := pattern.ParseName(name); ok {
			infos = append(infos, s.describe(needOf(id)))
		} else if id, ok := colour.ParseName(name); ok {
			infos = append(infos, s.describeColour(id))
		} else {
			path := s.keeper().Path(name)
			infos = append(infos, Info{Path: path, Err: fmt.Errorf("%s does not have a table's name, and is never used", path)})
		}
	}
	return infos, nil
}

// idOf undoes [Store.path].
func (s *Store) idOf(path string) (pattern.ID, bool) {
	id, ok := pattern.ParseName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	return id, ok && s.path(id) == path
}

// Describe describes the table of each of a partition's patterns, in order, from the headers alone.
func (s *Store) Describe(partition Partition, kind Kind) []Info {
	var infos []Info
	for _, n := range partition.needs(kind) {
		infos = append(infos, s.describe(n))
	}
	return infos
}

func (s *Store) describe(n need) Info {
	info := Info{Path: s.path(n.id), Kind: kindOf(n.id), Goal: n.goal, Tiles: n.tiles}
	header, size, err := s.shelf().Header(n.id)
	info.FileBytes = size
	if info.Err = s.fault(n.id, err); err == nil {
		info.Format, info.Digest, info.Entries, info.Histogram = header.Format, header.Digest, header.Entries, header.Histogram
	}
	return info
}

// Verify checks the table file at path, one of those that [Store.List] gives,
// against its digest. With recompute it also builds the table anew and compares.
func (s *Store) Verify(ctx context.Context, path string, recompute bool) error {
	if id, ok := s.colourOf(path); ok {
		return s.verifyColour(ctx, path, id, recompute)
	}
	id, ok := s.idOf(path)
	if !ok {
		return fmt.Errorf("%s is not a table of the folder %s", path, s.Dir())
	}
	leave, err := s.shelf().Occupy(ctx)
	if err != nil {
		return err
	}
	defer leave()
	stored, err := s.read(ctx, id)
	if err != nil {
		return err
	}
	defer stored.Free()
	if !recompute {
		return nil
	}
	if err := checkMemory(s.shelf().BuildMemory(id)); err != nil {
		return err
	}
	fresh, err := s.shelf().Compute(ctx, id, needOf(id).String())
	if err != nil {
		return err
	}
	defer fresh.Free()
	if !bytes.Equal(stored.Data, fresh.Data) || !slices.Equal(stored.Histogram, fresh.Histogram) {
		return fmt.Errorf("%w --force", s.fault(id, fmt.Errorf("%w: it differs from a new build", ErrDamaged)))
	}
	return nil
}
