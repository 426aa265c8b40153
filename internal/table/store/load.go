package store

import (
	"context"
	"fmt"
	"runtime"
	"time"
	"weak"

	"taquin/internal/table"
)

// Request is some tables to load, and what to do about those that are missing or damaged.
type Request struct {
	Specs []Spec
	// Title names the tables, and Command is as a [Spec]'s.
	Title, Command string
	// BuildLimit is the most entries to build. Past that the load fails, and names the command.
	BuildLimit uint64
	// InMemory keeps what is built out of the backend, and out of the reports.
	InMemory bool
	// Small says that the work takes a moment, and so need not wait for larger work.
	Small bool
	// Room is the memory that the tables must leave free.
	Room int64
}

// Load returns tables in memory, by name. What it builds it also stores, unless the
// backend cannot be written. Tables are shared, and freed once nothing uses them.
func (s *Store) Load(ctx context.Context, request Request) (map[string]*table.Contents, error) {
	turn := s.large
	if request.Small {
		turn = s.small
	}
	if err := turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer turn.Release(1)
	s.Backend.Tidy()
	l := &loading{Store: s, Request: request, ctx: ctx, tables: map[string]*table.Contents{}}

	// Building comes before reading, so that their memory does not add up.
	if err := l.buildFailing(s.checkHeader); err != nil {
		return nil, err
	}
	bytes := l.Room
	for _, spec := range Distinct(l.Specs) {
		size, err := spec.Size()
		if err != nil {
			return nil, err
		}
		if l.tables[spec.Name] == nil {
			bytes += size.Bytes
		}
	}
	if err := checkMemory(bytes); err != nil {
		return nil, err
	}
	if err := l.buildFailing(l.readAndHold); err != nil {
		return nil, err
	}
	for _, spec := range l.Specs {
		if err := l.readAndHold(spec); err != nil {
			return nil, err
		}
	}
	return l.tables, nil
}

// loading is one call of Load.
type loading struct {
	*Store
	Request
	ctx    context.Context
	tables map[string]*table.Contents
}

// buildFailing builds the tables that are not in memory and that fail a check.
func (l *loading) buildFailing(check func(Spec) error) error {
	wanted, err := plan(l.Specs, func(spec Spec) error {
		t := l.inMemory(spec)
		if t != nil {
			l.tables[spec.Name] = t
			return nil
		}
		return check(spec)
	})
	switch {
	case err != nil || len(wanted.Specs) == 0:
		return err
	case wanted.Entries > l.BuildLimit && wanted.damage != nil:
		return wanted.damage
	case wanted.Entries > l.BuildLimit:
		return fmt.Errorf("the tables of %s are %w; to build them, run: %s", l.Title, ErrMissing, l.Command+l.DirFlag())
	}
	l.notifyOfDamage(wanted)
	if err := checkMemory(wanted.Memory + wanted.Disk + l.Room); err != nil {
		return err
	}
	// A damaged file is replaced even where a missing one would not be made.
	return l.buildAll(wanted, !l.InMemory || wanted.damage != nil)
}

const (
	// lockWait is how long a load waits for another program's build before it does the work itself.
	lockWait = time.Minute
	// noticeable is the number of entries from which a build is announced.
	noticeable = 1e6
)

func (l *loading) buildAll(wanted Plan, storing bool) error {
	giveUpStoring := func(err error) {
		storing = false
		l.notify("%v; working from memory", err)
	}
	if storing {
		if err := l.Backend.Prepare(wanted.Disk + wanted.slack); err != nil {
			giveUpStoring(err)
		} else if wanted.Entries >= noticeable {
			l.notify("building the tables of %s once, to keep in %s: %s", l.Title, l.Dir(), wanted.describe())
		}
	}
	for _, spec := range wanted.Specs {
		var t *table.Contents
		var err error
		if storing {
			waiting, cancel := context.WithTimeout(l.ctx, lockWait)
			t, err = l.buildFile(l.ctx, waiting, spec, false)
			cancel()
			if err == nil {
				continue
			}
			if l.ctx.Err() != nil {
				return l.ctx.Err()
			}
			giveUpStoring(err)
		}
		if t == nil && l.InMemory {
			t, err = spec.Build(l.ctx, l.threads, nil)
		} else if t == nil {
			t, err = l.compute(l.ctx, spec)
		}
		if t == nil {
			return err
		}
		t.Digest = spec.Form.Digest(t)
		l.hold(spec, t)
	}
	return nil
}

func (l *loading) readAndHold(spec Spec) error {
	if l.tables[spec.Name] != nil {
		return nil
	}
	t, err := l.read(l.ctx, spec)
	if err == nil {
		l.hold(spec, t)
	}
	return err
}

// hold also lets other loads find a table, for as long as somebody uses it.
func (l *loading) hold(spec Spec, t *table.Contents) {
	name, pointer, resident := spec.Name, weak.Make(t), &l.resident
	l.tables[name] = t
	resident.Store(name, pointer)
	runtime.AddCleanup(t, func(name string) { resident.CompareAndDelete(name, pointer) }, name)
}

// inMemory returns a table that is in use, or nil.
func (s *Store) inMemory(spec Spec) *table.Contents {
	if pointer, known := s.resident.Load(spec.Name); known {
		return pointer.(weak.Pointer[table.Contents]).Value()
	}
	return nil
}
