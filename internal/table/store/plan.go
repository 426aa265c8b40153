package store

import (
	"cmp"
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

	// slack is the most disk that one file takes beyond its size, while it is written.
	slack int64
	// damaged are those that have a file, and damage is the fault of the first.
	damaged []Spec
	damage  error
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
		if errors.Is(found, file.ErrDamaged) {
			p.damaged, p.damage = append(p.damaged, spec), cmp.Or(p.damage, found)
		}
		writing, disk := spec.Form.WriteCost(size.Bytes)
		p.Specs, p.Entries = append(p.Specs, spec), p.Entries+size.Entries
		p.Memory = max(p.Memory, size.BuildBytes, size.Bytes+writing)
		p.Disk, p.slack = p.Disk+disk, max(p.slack, file.Slack(disk))
	}
	return p, nil
}

func (p Plan) describe() string {
	return fmt.Sprintf("%s of %s entries, with %s of memory and up to %s of disk",
		text.Plural(len(p.Specs), "table"), text.Count(p.Entries), text.Bytes(p.Memory), text.Bytes(p.Disk))
}

func (s *Store) notifyOfDamage(p Plan) {
	for _, spec := range p.damaged {
		s.notify("table %s is damaged, and will be built anew", s.Backend.Path(spec.Name))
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
