package pdb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"taquin/internal/table/file"
	"taquin/internal/table/pattern"
)

// Build stores the tables of a partition that are missing or damaged, or all of
// them if force is set. It first reports what they need, and refuses what cannot
// fit. A table of a newer format is never replaced. It returns how many it built.
func (s *Store) Build(ctx context.Context, partition Partition, kind Kind, force bool) (built int, err error) {
	if err := s.busy.Acquire(ctx, 1); err != nil {
		return 0, err
	}
	defer s.busy.Release(1)
	if s.Dir() == "" {
		return 0, errNoFolder
	}
	s.clearLeftovers()
	var wanted []need
	for _, n := range partition.distinctNeeds(kind) {
		err := s.checkHeader(n.id)
		if err == nil && !force {
			err = s.checkContents(ctx, n.id)
		}
		if err != nil && !mendable(err) {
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
	s.notify("to build: %s in %s", plan.describe(), s.Dir())
	if err := errors.Join(checkMemory(plan.Memory), s.checkFolder(plan.Disk)); err != nil {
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
	s.notify("table %s is damaged, and will be built anew", s.path(n.id))
}

func (s *Store) checkContents(ctx context.Context, id pattern.ID) error {
	table, _, err := s.read(ctx, id)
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
	lock, err := s.lock(waiting, n)
	if err != nil {
		return nil, err
	}
	defer lock.Unlock()
	if err := s.checkContents(ctx, n.id); !mendable(err) && (err != nil || !force) {
		return nil, err
	}
	table, err := s.compute(ctx, n)
	if err != nil {
		return nil, err
	}
	if err := file.Write(ctx, s.path(n.id), table, s.config.Threads); err != nil {
		return table, fmt.Errorf("writing table %s: %w", s.path(n.id), err)
	}
	table.Free()
	return nil, nil
}

// compute builds a table in memory, and reports its progress.
func (s *Store) compute(ctx context.Context, n need) (*pattern.Table, error) {
	event := Event{Table: n.String()}
	table, err := pattern.Build(ctx, n.id, &s.indexes, s.config.Threads, func(done, total uint64) {
		event.Done, event.Total = min(done, total-1), total
		s.report(event)
	})
	if err == nil {
		event.Done = event.Total
		s.report(event)
	}
	return table, err
}
