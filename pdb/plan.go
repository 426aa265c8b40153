package pdb

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"taquin/internal/machine"
	"taquin/internal/table/file"
	"taquin/internal/table/pattern"
)

// Plan is the cost of the tables that have yet to be built.
type Plan struct {
	Tables int
	// Entries measures the work: a core builds about half a billion a second.
	Entries uint64
	// Memory is the most that one build takes, and Disk at most what the files take.
	Memory, Disk int64
}

// Plan returns the cost of building those tables of a partition that are neither
// stored nor in memory. It looks at the files' headers only.
func (s *Store) Plan(partition Partition, kind Kind) (Plan, error) {
	var missing []need
	for _, n := range partition.distinctNeeds(kind) {
		if table := s.residentTable(n.id); table != nil {
			continue
		}
		if err := s.checkHeader(n.id); mendable(err) {
			missing = append(missing, n)
		} else if err != nil {
			return Plan{}, err
		}
	}
	return s.plan(missing)
}

func (s *Store) checkHeader(id pattern.ID) error {
	_, err := s.readHeader(id)
	return err
}

func (s *Store) readHeader(id pattern.ID) (file.Header, error) {
	if s.Dir() == "" {
		return file.Header{}, ErrMissing
	}
	header, err := file.ReadHeader(s.path(id), id)
	return header, s.fault(id, err)
}

// hopeless is a number of placings, far above any machine's memory, at which even counting the entries is slow.
const hopeless = 1 << 39

func (s *Store) plan(needs []need) (Plan, error) {
	plan := Plan{Tables: len(needs)}
	for _, n := range needs {
		if n.id.Placings() > hopeless {
			return plan, fmt.Errorf("the table of %v needs more than %s of memory; use patterns of fewer tiles", n, humanize.Bytes(n.id.Placings()/4))
		}
		index := s.indexes.For(n.id)
		plan.Entries += index.Entries()
		plan.Disk += int64(index.Bytes()) + fileOverhead
		plan.Memory = max(plan.Memory, pattern.BuildMemory(n.id, &s.indexes), int64(index.Bytes())+file.WriteMemory(index))
	}
	return plan, nil
}

// fileOverhead covers bbolt's own pages, and those that it has rewritten.
const fileOverhead = 1 << 20

func (p Plan) describe() string {
	tables := "1 table"
	if p.Tables != 1 {
		tables = fmt.Sprintf("%d tables", p.Tables)
	}
	return fmt.Sprintf("%s of %s entries, with %s of memory and up to %s of disk",
		tables, humanize.Comma(int64(p.Entries)), humanize.Bytes(uint64(p.Memory)), humanize.Bytes(uint64(p.Disk)))
}

func checkMemory(needed int64) error {
	free, err := machine.FreeMemory()
	if err == nil && needed > free {
		err = fmt.Errorf("the tables need %s of memory, but only %s is free; use patterns of fewer tiles", humanize.Bytes(uint64(needed)), humanize.Bytes(uint64(free)))
	}
	return err
}

var errNoFolder = errors.New("there is no folder for tables: set TAQUIN_DIR")

// checkFolder makes the folder, and sees that it has room.
func (s *Store) checkFolder(needed int64) error {
	if err := s.makeFolder(); err != nil {
		return err
	}
	free, err := machine.FreeDisk(s.Dir())
	if err == nil && needed > free {
		err = fmt.Errorf("the tables need up to %s of disk, but only %s is free in %s", humanize.Bytes(uint64(needed)), humanize.Bytes(uint64(free)), s.Dir())
	}
	return err
}
