package store

import (
	"errors"
	"fmt"

	"taquin/internal/machine"
	"taquin/internal/table/file"
	"taquin/internal/text"
)

// Plan is some tables that have yet to be built, and their cost.
type Plan struct {
	Specs   []Spec
	Entries uint64
	// Memory is the most that one build takes, and Disk at most what the files take.
	Memory, Disk int64

	files []int64
	// damaged has the faults of those that have a file.
	damaged []*fault
}

// Plan returns the cost of those tables that are neither stored nor in memory. It looks at the headers only.
func (s *Store) Plan(specs []Spec) (Plan, error) {
	return plan(specs, func(spec Spec) error {
		if s.inMemory(spec) != nil {
			return nil
		}
		return s.checkHeader(spec)
	})
}

// plan takes, once each, the tables that a check finds missing or damaged.
func plan(specs []Spec, check func(Spec) error) (p Plan, err error) {
	for _, spec := range Distinct(specs) {
		found := check(spec)
		if found == nil {
			continue
		}
		if !needsBuilding(found) {
			return p, found
		}
		size, err := spec.Size()
		if err != nil {
			return p, err
		}
		if f, is := errors.AsType[*fault](found); is && errors.Is(f, file.ErrDamaged) {
			p.damaged = append(p.damaged, f)
		}
		p.Specs, p.files = append(p.Specs, spec), append(p.files, size.Disk)
		p.Entries += size.Entries
		p.Disk += size.Disk
		p.Memory = max(p.Memory, size.BuildBytes, size.Bytes+spec.Form().WriteMemory(size.Bytes))
	}
	return p, nil
}

// Distinct returns the first spec of each name.
func Distinct(specs []Spec) (distinct []Spec) {
	seen := map[string]bool{}
	for _, spec := range specs {
		if name := spec.Name(); !seen[name] {
			seen[name], distinct = true, append(distinct, spec)
		}
	}
	return distinct
}

func (p Plan) describe() string {
	return fmt.Sprintf("%s of %s entries, with %s of memory and up to %s of disk",
		text.Plural(len(p.Specs), "table"), text.Count(p.Entries), text.Bytes(p.Memory), text.Bytes(p.Disk))
}

func (s *Store) notifyOfDamage(p Plan) {
	for _, f := range p.damaged {
		s.notify("table %s is damaged, and will be built anew", s.path(f.spec))
	}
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
