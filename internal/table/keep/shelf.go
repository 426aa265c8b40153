package keep

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"weak"

	"golang.org/x/sync/semaphore"

	"taquin/internal/table/file"
	"taquin/internal/table/pattern"
)

// Event is pdb.Event, which says what the fields mean.
type Event struct {
	Message     string
	Table       string
	Done, Total uint64
}

// Shelf is the tables of one keeper, and those of them that are in memory. It is
// safe for concurrent use. Its fields are hidden because pdb.Store has them too.
type Shelf struct {
	keeper  Keeper
	threads int
	indexes pattern.Indexes

	report    func(Event)
	reporting sync.Mutex
	busy      *semaphore.Weighted
	resident  sync.Map // of pattern.ID to weak.Pointer[pattern.Table]
}

// NewShelf returns a shelf that builds and loads on some threads, or on all cores
// if that is 0. If report is not nil, it is told of long work; calls never overlap.
func NewShelf(keeper Keeper, threads int, report func(Event)) *Shelf {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	return &Shelf{keeper: keeper, threads: threads, report: report, busy: semaphore.NewWeighted(1)}
}

// Keeper returns where the tables are kept.
func (s *Shelf) Keeper() Keeper {
	if s.keeper == nil {
		return nowhere{}
	}
	return s.keeper
}

// Index returns the index of a table.
func (s *Shelf) Index(id pattern.ID) *pattern.Index { return s.indexes.For(id) }

// BuildMemory returns the bytes that building a table needs.
func (s *Shelf) BuildMemory(id pattern.ID) int64 { return pattern.BuildMemory(id, &s.indexes) }

// Occupy waits until nobody else builds or loads, as that takes all cores and much memory.
func (s *Shelf) Occupy(ctx context.Context) (leave func(), err error) {
	if err := s.busy.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	return func() { s.busy.Release(1) }, nil
}

// Header returns a kept table's header, without checking its chunks, and the bytes that the table takes.
func (s *Shelf) Header(id pattern.ID) (file.Header, int64, error) {
	head, bytes, err := s.Keeper().Stat(id.Name())
	if err != nil {
		return file.Header{}, bytes, err
	}
	header, err := head.Decode(id)
	return header, bytes, err
}

// Read loads a kept table, and checks it.
func (s *Shelf) Read(ctx context.Context, id pattern.ID) (table *pattern.Table, err error) {
	err = s.Keeper().Open(id.Name(), func(source file.Source) error {
		table, err = file.Read(ctx, source, id, &s.indexes, s.threads)
		return err
	})
	return table, err
}

// Write keeps a table. The caller must hold the keeper's lock on its name.
func (s *Shelf) Write(ctx context.Context, table *pattern.Table) error {
	return s.Keeper().Create(table.ID.Name(), func(sink file.Sink) error { return file.Write(ctx, sink, table, s.threads) })
}

// Compute builds a table in memory. Unless title is empty, it reports the progress under it.
func (s *Shelf) Compute(ctx context.Context, id pattern.ID, title string) (*pattern.Table, error) {
	if title == "" {
		return pattern.Build(ctx, id, &s.indexes, s.threads, nil)
	}
	event := Event{Table: title}
	table, err := pattern.Build(ctx, id, &s.indexes, s.threads, func(done, total uint64) {
		event.Done, event.Total = min(done, total-1), total
		s.send(event)
	})
	if err == nil {
		event.Done = event.Total
		s.send(event)
	}
	return table, err
}

// Share lets [Shelf.Resident] find a table for as long as somebody uses it.
func (s *Shelf) Share(table *pattern.Table) { s.resident.Store(table.ID, weak.Make(table)) }

// Resident returns a table that is in memory, or nil.
func (s *Shelf) Resident(id pattern.ID) *pattern.Table {
	if pointer, known := s.resident.Load(id); known {
		return pointer.(weak.Pointer[pattern.Table]).Value()
	}
	return nil
}

// Notify reports a notice for the user.
func (s *Shelf) Notify(format string, args ...any) {
	s.send(Event{Message: fmt.Sprintf(format, args...)})
}

func (s *Shelf) send(event Event) {
	if s.report != nil {
		s.reporting.Lock()
		defer s.reporting.Unlock()
		s.report(event)
	}
}
