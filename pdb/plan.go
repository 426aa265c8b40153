package pdb

import (
	"fmt"

	"taquin/internal/machine"
	"taquin/internal/table/file"
	"taquin/internal/table/pattern"
	"taquin/internal/text"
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
		if table := s.shelf().Resident(n.id); table != nil {
			continue
		}
		if err := s.checkHeader(n.id); needsBuilding(err) {
			missing = append(missing, n)
		} else if err != nil {
			return Plan{}, err
		}
	}
	return s.plan(missing)
}

func (s *Store) checkHeader(id pattern.ID) error {
	_, _, err := s.shelf().Header(id)
	return s.fault(id, err)
}

// maxPlacings is a number far above any machine's memory, at which even counting the entries is slow.
const maxPlacings = 1 << 39

func (s *Store) plan(needs []need) (Plan, error) {
	plan := Plan{Tables: len(needs)}
	for _, n := range needs {
		if n.id.Placings() > maxPlacings {
			return plan, fmt.Errorf("the table of %v needs more than %s of memory; use patterns of fewer tiles", n, text.Bytes(int64(n.id.Placings()/4)))
		}
		index := s.shelf().Index(n.id)
		plan.Entries += index.Entries()
		plan.Disk += s.diskOf(n.id)
		plan.Memory = max(plan.Memory, s.shelf().BuildMemory(n.id), int64(index.Bytes())+file.WriteMemory(index))
	}
	return plan, nil
}

// fileOverhead covers bbolt's own pages, and those that it has rewritten.
const fileOverhead = 1 << 20

func (s *Store) diskOf(id pattern.ID) int64 { return int64(s.shelf().Index(id).Bytes()) + fileOverhead }

func (p Plan) describe() string {
	return fmt.Sprintf("%s of %s entries, with %s of memory and up to %s of disk",
		text.Plural(p.Tables, "table"), text.Count(p.Entries), text.Bytes(p.Memory), text.Bytes(p.Disk))
}

func checkMemory(needed int64) error {
	if needed == 0 {
		return nil
	}
	free, err := machine.FreeMemory()
	if err == nil && needed > free {
		err = fmt.Errorf("the tables need %s of memory, but only %s is free; use patterns of fewer tiles", text.Bytes(needed), text.Bytes(free))
	}
	return err
}

// prepare sees that the keeper has room for some tables.
func (s *Store) prepare(needs []need) error {
	sizes := make([]int64, len(needs))
	for i, n := range needs {
		sizes[i] = s.diskOf(n.id)
	}
	return s.keeper().Prepare(sizes)
}
