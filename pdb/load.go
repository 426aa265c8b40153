package pdb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"taquin/internal/grid"
	"taquin/internal/table/file"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
)

// LoadOptions say what [Store.Load] does about tables that are missing or damaged.
type LoadOptions struct {
	// BuildLimit is the most entries that it may build; see [Plan]. Past that it
	// fails, and names the pdbgen command to run.
	BuildLimit uint64
	// InMemory keeps what it builds out of the folder, and out of the reports.
	InMemory bool
}

// Load returns a partition's tables in memory. What it builds it also stores,
// unless the folder cannot be written. Tables are shared between databases, and
// freed once no database uses them.
func (s *Store) Load(ctx context.Context, partition Partition, kind Kind, options LoadOptions) (*Database, error) {
	if len(partition.terms) == 0 {
		return nil, errors.New("the partition is empty: make it with ParsePartition")
	}
	leave, err := s.shelf().Occupy(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	l := &loading{Store: s, ctx: ctx, partition: partition, kind: kind, options: options, tables: map[pattern.ID]*pattern.Table{}}
	if err := l.loadAll(); err != nil {
		return nil, err
	}
	divisions := make([][]grid.Set, len(partition.terms))
	for i, t := range partition.terms {
		divisions[i] = t.patterns
	}
	tables, err := lookup.Gather(partition.goal, divisions, kind == Classic, func(id pattern.ID) (*pattern.Table, error) {
		if table := l.tables[id]; table != nil {
			return table, nil
		}
		return s.shelf().Compute(ctx, id, "") // of a tile that was left out
	})
	return (*Database)(tables), err
}

// loading is one call of Load.
type loading struct {
	*Store
	ctx       context.Context
	partition Partition
	kind      Kind
	options   LoadOptions
	tables    map[pattern.ID]*pattern.Table
}

func (l *loading) loadAll() error {
	l.keeper().Tidy()
	needs := l.partition.distinctNeeds(l.kind)
	// Building comes before reading, so that their memory does not add up.
	if err := l.buildFailing(needs, l.checkHeader); err != nil {
		return err
	}
	var bytes int64
	for _, n := range needs {
		if l.tables[n.id] == nil {
			bytes += int64(l.shelf().Index(n.id).Bytes())
		}
	}
	if err := checkMemory(bytes); err != nil {
		return err
	}
	if err := l.buildFailing(needs, l.readAndHold); err != nil {
		return err
	}
	for _, n := range needs {
		if l.tables[n.id] == nil {
			if err := l.readAndHold(n.id); err != nil {
				return err
			}
		}
	}
	return nil
}

// buildFailing builds the tables that are not in memory and that fail a check.
func (l *loading) buildFailing(needs []need, check func(pattern.ID) error) error {
	var wanted, broken []need
	var damage error
	for _, n := range needs {
		if table := l.shelf().Resident(n.id); table != nil {
			l.tables[n.id] = table
			continue
		}
		switch err := check(n.id); {
		case errors.Is(err, ErrDamaged):
			damage, broken = err, append(broken, n)
			fallthrough
		case errors.Is(err, ErrMissing):
			wanted = append(wanted, n)
		case err != nil:
			return err
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	plan, err := l.plan(wanted)
	switch {
	case err != nil:
		return err
	case plan.Entries > l.options.BuildLimit && damage != nil:
		return damage
	case plan.Entries > l.options.BuildLimit:
		return fmt.Errorf("the tables of %v are %w; to build them, run: %s", l.partition, ErrMissing, l.Command(l.partition, l.kind))
	}
	for _, n := range broken {
		l.notifyRebuilding(n)
	}
	// A damaged file is replaced even where a missing one would not be made.
	return l.buildAll(wanted, plan, l.options.InMemory && damage == nil)
}

// patience is how long a load waits for another program's build before it does the work itself.
const patience = time.Minute

// noticeable is the number of entries from which a build is announced.
const noticeable = 1e6

func (l *loading) buildAll(wanted []need, plan Plan, inMemory bool) error {
	if err := checkMemory(plan.Memory + plan.Disk); err != nil {
		return err
	}
	giveUpStoring := func(err error) {
		inMemory = true
		l.shelf().Notify("%v; working from memory", err)
	}
	if !inMemory {
		if err := l.prepare(wanted); err != nil {
			giveUpStoring(err)
		} else if plan.Entries >= noticeable {
			l.shelf().Notify("building the tables of %v once, to keep in %s: %s", l.partition, l.Dir(), plan.describe())
		}
	}
	for _, n := range wanted {
		var table *pattern.Table
		var err error
		if !inMemory {
			if table, err = l.buildFile(l.ctx, n, false, patience); err == nil {
				continue
			}
			if l.ctx.Err() != nil {
				return l.ctx.Err()
			}
			giveUpStoring(err)
		}
		if table == nil && l.options.InMemory {
			table, err = l.shelf().Compute(l.ctx, n.id, "")
		} else if table == nil {
			table, err = l.shelf().Compute(l.ctx, n.id, n.String())
		}
		if table == nil {
			return err
		}
		table.Digest = file.Describe(table).Digest
		l.hold(table)
	}
	return nil
}

func (l *loading) readAndHold(id pattern.ID) error {
	table, err := l.read(l.ctx, id)
	if err == nil {
		l.hold(table)
	}
	return err
}

func (l *loading) hold(table *pattern.Table) {
	l.tables[table.ID] = table
	l.shelf().Share(table)
}

func (s *Store) read(ctx context.Context, id pattern.ID) (*pattern.Table, error) {
	table, err := s.shelf().Read(ctx, id)
	return table, s.fault(id, err)
}

// Command returns the pdbgen command that builds a partition's tables in this store.
func (s *Store) Command(partition Partition, kind Kind) string {
	return s.inDir(partition.command(kind))
}
