package pdb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"taquin/internal/table/keep"
	"taquin/internal/table/pattern"
)

// occupyFolder makes the store ready to build into its folder, until leave is called.
func (s *Store) occupyFolder(ctx context.Context) (leave func(), err error) {
	if s.Dir() == "" {
		return nil, keep.ErrNoFolder
	}
	if leave, err = s.shelf().Occupy(ctx); err == nil {
		s.keeper().Tidy()
	}
	return leave, err
}

// Build stores the tables of a partition that are missing or damaged, or all of
// them if force is set. It first reports what they need, and refuses what cannot
// fit. A table of a newer format is never replaced. It returns how many it built.
func (s *Store) Build(ctx context.Context, partition Partition, kind Kind, force bool) (built int, err error) {
	leave, err := s.occupyFolder(ctx)
	if err != nil {
		return 0, err
	}
	defer leave()
	var wanted []need
	for _, n := range partition.distinctNeeds(kind) {
		err := s.checkHeader(n.id)
		if err == nil && !force {
			err = s.checkContents(ctx, n.id)
		}
		if err != nil && !needsBuilding(err) {
			return 0, err
		}
		if errors.Is(err, ErrDamaged) {
			s.notifyRebuilding(n)
		}
		if err != nil || force {
			wanted = append(wanted, n)
		}
	}
	if len(wanted) == 0 {
		return 0, nil
	}
	plan, err := s.plan(wanted)
	if err != nil {
		return 0, err
	}
	s.shelf().Notify("to build: %s in %s", plan.describe(), s.Dir())
	if err := errors.Join(checkMemory(plan.Memory), s.prepare(wanted)); err != nil {
		return 0, err
	}
	for _, n := range wanted {
		if _, err := s.buildFile(ctx, n, force, 0); err != nil {
			return built, err
		}
		built++
	}
	return built, nil
}

func (s *Store) notifyRebuilding(n need) {
	s.shelf().Notify("table %s is damaged, and will be built anew", s.path(n.id))
}

func (s *Store) checkContents(ctx context.Context, id pattern.ID) error {
	table, err := s.read(ctx, id)
	if err == nil {
		table.Free()
	}
	return err
}

// buildFile builds and stores a table, unless another program has just done so.
// It waits for such a program no longer than patience, if that is above 0. If the
// table was built but could not be stored, it is returned with the error.
func (s *Store) buildFile(ctx context.Context, n need, force bool, patience time.Duration) (unstored *pattern.Table, err error) {
	waiting := ctx
	if patience > 0 {
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	unlock, err := s.keeper().Lock(waiting, n.id.Name(), func() {
		s.shelf().Notify("waiting for another program that is building %v", n)
	})
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := s.checkContents(ctx, n.id); !needsBuilding(err) && (err != nil || !force) {
		return nil, err
	}
	table, err := s.shelf().Compute(ctx, n.id, n.String())
	if err != nil {
		return nil, err
	}
	if err := s.shelf().Write(ctx, table); err != nil {
		return table, fmt.Errorf("writing table %s: %w", s.path(n.id), err)
	}
	table.Free()
	return nil, nil
}
