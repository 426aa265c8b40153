package cluster

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/table/partition"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
)

// newTableSet resolves a partition's name, so that no worker has a choice.
func newTableSet(goal puzzle.Board, name string, kind pdb.Kind) (tableSet, error) {
	if err := grid.Check(goal.Size()); err != nil {
		return tableSet{}, err
	}
	resolved, err := partition.Parse(name, goal)
	if err != nil {
		return tableSet{}, err
	}
	return tableSet{Goal: board{goal}, Partition: resolved.String(), Kind: kind}, nil
}

func (t tableSet) key() string { return fmt.Sprint(t.Goal, t.Partition, t.Kind) }

// load builds whatever is missing, however large: a worker has nothing better to do.
func (w *Worker) load(ctx context.Context, set tableSet) (*tableset.Loaded, error) {
	if loaded, cached := w.tables.Find(set.key()); cached {
		return loaded, nil
	}
	loaded, err := tableset.Load(ctx, w.store, rules.Usual(set.Goal.Board), tableset.Choice{Partition: set.Partition, Kind: set.Kind}, tableset.Always)
	if err != nil {
		return nil, err
	}
	_, dropped := w.tables.Add(set.key(), loaded, loaded.Bytes())
	if dropped > 0 {
		w.searches = newSearchCache() // they would keep those tables alive
		runtime.GC()
	}
	return loaded, nil
}

// digest is the unit that fixes a job's tables.
func (w *Worker) digest(ctx context.Context, set tableSet, _ *atomic.Pointer[[]string]) ([]string, error) {
	loaded, err := w.load(ctx, set)
	if err != nil {
		return nil, failure{unitHopeless, err}
	}
	return loaded.Digests(), nil
}

// loadChecked returns tables that are known to be the job's.
func (w *Worker) loadChecked(ctx context.Context, set tableSet) (*tableset.Loaded, error) {
	loaded, err := w.load(ctx, set)
	if err != nil {
		return nil, failure{unitLacksTables, err}
	}
	own := loaded.Digests()
	if !slices.Equal(own, set.Digests) {
		return nil, failure{unitMismatched, fmt.Errorf("the tables of %s in %s differ from the job's: their digests are %.12s, not %.12s; "+
			"run one version of Taquin on all workers, and rebuild the tables with pdbgen --force", set.Partition, w.store.Dir(), own, set.Digests)}
	}
	return loaded, nil
}
