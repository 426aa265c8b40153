package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"taquin/internal/table"
	"taquin/internal/table/file"
)

// Build stores those tables that are missing or damaged, or all of them if force
// is set. It first reports what they need, and refuses what cannot fit. A table
// of a newer format is never replaced. It returns how many it built.
func (s *Store) Build(ctx context.Context, specs []Spec, force bool) (built int, err error) {
	if s.Dir() == "" {
		return 0, ErrNoFolder
	}
	if err := s.large.Acquire(ctx, 1); err != nil {
		return 0, err
	}
	defer s.large.Release(1)
	s.Backend.Tidy()
	wanted, err := plan(specs, func(spec Spec) error { return s.check(ctx, spec, force) })
	if err != nil || len(wanted.Specs) == 0 {
		return 0, err
	}
	s.notifyOfDamage(wanted)
	s.notify("to build: %s in %s", wanted.describe(), s.Dir())
	if err := errors.Join(checkMemory(wanted.Memory), s.Backend.Prepare(wanted.Disk+wanted.slack)); err != nil {
		return 0, err
	}
	for _, spec := range wanted.Specs {
		if _, err := s.buildFile(ctx, ctx, spec, force); err != nil {
			return built, err
		}
		built++
	}
	return built, nil
}

// check returns a stored table's fault. With force, a table that has none counts as missing.
func (s *Store) check(ctx context.Context, spec Spec, force bool) error {
	if err := s.checkHeader(spec); err != nil {
		return err
	}
	if force {
		return ErrMissing
	}
	t, err := s.read(ctx, spec)
	if err == nil {
		t.Free()
	}
	return err
}

// buildFile builds and stores a table, unless another program has just done so. It waits for
// such a program until waiting ends. A table that was built but not stored comes with the error.
func (s *Store) buildFile(ctx, waiting context.Context, spec Spec, force bool) (unstored *table.Contents, err error) {
	unlock, err := s.Backend.Lock(waiting, spec.Name, func() { s.notify("waiting for another program that is building %s", spec.Title) })
	if err != nil {
		return nil, err
	}
	defer unlock()
	err = s.check(ctx, spec, force)
	if !needsBuilding(err) {
		return nil, err
	}
	t, err := s.compute(ctx, spec)
	if err != nil {
		return nil, err
	}
	if err := s.Backend.Create(spec.Name, func(sink file.Sink) error { return spec.Form.Write(ctx, sink, t, s.threads) }); err != nil {
		return t, fmt.Errorf("writing table %s: %w", s.Backend.Path(spec.Name), err)
	}
	t.Free()
	return nil, nil
}

// compute builds a table in memory, and reports its progress.
func (s *Store) compute(ctx context.Context, spec Spec) (*table.Contents, error) {
	event := Event{Table: spec.Title, Total: 1}
	t, err := spec.Build(ctx, s.threads, func(done, total uint64) {
		event.Done, event.Total = min(done, total-1), total
		s.send(event)
	})
	if err == nil {
		event.Done = event.Total
		s.send(event)
	}
	return t, err
}

// Verify checks a stored table against its digest. With recompute it also builds the table anew and compares.
func (s *Store) Verify(ctx context.Context, spec Spec, recompute bool) error {
	if err := s.large.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.large.Release(1)
	size, err := spec.Size()
	if err != nil {
		return err
	}
	if recompute {
		size.Bytes += size.BuildBytes
	}
	if err := checkMemory(size.Bytes); err != nil {
		return err
	}
	stored, err := s.read(ctx, spec)
	if err != nil {
		return err
	}
	defer stored.Free()
	if !recompute {
		return nil
	}
	fresh, err := s.compute(ctx, spec)
	if err != nil {
		return err
	}
	defer fresh.Free()
	if !bytes.Equal(stored.Data, fresh.Data) || !slices.Equal(stored.Histogram, fresh.Histogram) {
		spec.Command += " --force"
		return s.fault(spec, fmt.Errorf("%w: it differs from a new build", file.ErrDamaged))
	}
	return nil
}
