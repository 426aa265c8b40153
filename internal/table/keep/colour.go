package keep

import (
	"context"
	"errors"
	"fmt"
	"weak"

	"taquin/internal/machine"
	"taquin/internal/table/colour"
	"taquin/internal/table/file"
	"taquin/internal/text"
)

// ColourHeader is [Shelf.Header] for a table of other rules.
func (s *Shelf) ColourHeader(id colour.ID) (file.Header, int64, error) {
	head, bytes, err := s.Keeper().Stat(id.Name())
	if err != nil {
		return file.Header{}, bytes, err
	}
	header, err := head.DecodeColour(id)
	return header, bytes, err
}

// ReadColour is [Shelf.Read] for a table of other rules.
func (s *Shelf) ReadColour(ctx context.Context, id colour.ID) (table *colour.Table, err error) {
	err = s.Keeper().Open(id.Name(), func(source file.Source) error {
		if err = checkMemory(id, int64(id.Bytes())); err == nil {
			table, err = file.ReadColour(ctx, source, id, s.threads)
		}
		return err
	})
	return table, err
}

// ComputeColour builds a table of other rules in memory, and reports its progress unless it is to be quiet.
func (s *Shelf) ComputeColour(ctx context.Context, id colour.ID, quiet bool) (*colour.Table, error) {
	if quiet {
		return colour.Build(ctx, id, s.threads, nil)
	}
	if err := checkMemory(id, id.BuildMemory()); err != nil {
		return nil, err
	}
	total := id.Entries()
	defer s.send(Event{Table: id.Name(), Done: total, Total: total})
	return colour.Build(ctx, id, s.threads, func(done uint64) { s.send(Event{Table: id.Name(), Done: min(done, total-1), Total: total}) })
}

func checkMemory(id colour.ID, needed int64) error {
	free, err := machine.FreeMemory()
	if err == nil && needed > free {
		err = fmt.Errorf("the table %s needs %s of memory, but only %s is free", id.Name(), text.Bytes(needed), text.Bytes(free))
	}
	return err
}

// ColourDisk returns at most how much disk a table of other rules takes.
func ColourDisk(id colour.ID) int64 { return int64(id.Bytes()+id.Bytes()/32) + 1<<20 }

// NeedsBuilding reports whether building a table anew is the cure for an error.
func NeedsBuilding(err error) bool {
	return errors.Is(err, ErrMissing) || errors.Is(err, file.ErrDamaged)
}

// KeepColour returns a table that is kept and sound, or else builds and keeps it, as it
// also does with force. If the table was built but could not be kept, it comes with the error.
func (s *Shelf) KeepColour(ctx context.Context, id colour.ID, force bool) (table *colour.Table, built bool, err error) {
	name, keeper := id.Name(), s.Keeper()
	read := func() (done bool) {
		if table, err = s.ReadColour(ctx, id); err != nil {
			err = fmt.Errorf("table %s: %w", keeper.Path(name), err)
		} else if force {
			table.Free()
			return false
		}
		return !NeedsBuilding(err)
	}
	if read() {
		return table, false, err
	}
	if errors.Is(err, file.ErrDamaged) {
		s.Notify("table %s is damaged, and will be built anew", keeper.Path(name))
	}
	if err := keeper.Prepare([]int64{ColourDisk(id)}); err != nil {
		return nil, false, UnkeptError{err}
	}
	unlock, err := keeper.Lock(ctx, name, func() { s.Notify("waiting for another program that is building %s", name) })
	if err != nil {
		return nil, false, UnkeptError{err}
	}
	defer unlock()
	if !force && read() {
		return table, false, err
	}
	if table, err = s.ComputeColour(ctx, id, false); err != nil {
		return nil, false, err
	}
	if err := keeper.Create(name, func(sink file.Sink) error { return file.WriteColour(ctx, sink, table, s.threads) }); err != nil {
		return table, true, UnkeptError{fmt.Errorf("writing table %s: %w", keeper.Path(name), err)}
	}
	return table, true, nil
}

// UnkeptError says why a table cannot be kept.
type UnkeptError struct{ error }

func (e UnkeptError) Unwrap() error { return e.error }

// LoadColours returns a plan's heuristic. Tables that are not kept it builds, and with store keeps
// them if it can. Tables are shared, and freed once nothing uses them.
func (s *Shelf) LoadColours(ctx context.Context, plan colour.Plan, store bool) (*colour.Heuristic, error) {
	leave, err := s.Occupy(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	tables := map[colour.ID]*colour.Table{}
	for _, id := range plan.IDs() {
		if pointer, known := s.resident.Load(id); known {
			tables[id] = pointer.(weak.Pointer[colour.Table]).Value()
		}
		if tables[id] == nil {
			if tables[id], err = s.loadColour(ctx, id, &store); err != nil {
				return nil, err
			}
			s.resident.Store(id, weak.Make(tables[id]))
		}
	}
	return colour.NewHeuristic(plan, tables), nil
}

// loadColour clears store once it has found that it cannot.
func (s *Shelf) loadColour(ctx context.Context, id colour.ID, store *bool) (table *colour.Table, err error) {
	if !*store {
		if table, err = s.ReadColour(ctx, id); err == nil {
			return table, nil
		}
		return s.ComputeColour(ctx, id, id.Entries() < 1e6)
	}
	table, _, err = s.KeepColour(ctx, id, false)
	if _, unkept := errors.AsType[UnkeptError](err); !unkept || ctx.Err() != nil {
		return table, err
	}
	s.Notify("%v; working from memory", err)
	if *store = false; table != nil {
		return table, nil
	}
	return s.ComputeColour(ctx, id, false)
}
