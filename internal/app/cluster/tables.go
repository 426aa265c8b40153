package cluster

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
)

func (t tableSet) key() string { return fmt.Sprint(t.Goal, t.Partition, t.Kind) }

// load builds whatever is missing, however large: a worker has nothing better to do.
func (w *Worker) load(ctx context.Context, set tableSet) (*tableset.Loaded, error) {
	if loaded, cached := w.tables.find(set.key()); cached {
		return loaded, nil
	}
	loaded, err := tableset.Load(ctx, w.store, rules.Usual(set.Goal.Board), tableset.Choice{Partition: set.Partition, Kind: set.Kind}, tableset.Always)
	if err != nil {
		return nil, err
	}
	if dropped := w.tables.add(set.key(), loaded, loaded.Bytes()); len(dropped) > 0 {
		w.searches = cache[*openSearch]{capacity: w.searches.capacity} // they would keep those tables alive
		runtime.GC()
	}
	return loaded, nil
}

// digest is the unit that fixes a job's tables.
func (w *Worker) digest(ctx context.Context, _ *heartbeat, set tableSet) ([]string, error) {
	loaded, err := w.load(ctx, set)
	if err != nil {
		return nil, permanentError{err}
	}
	return loaded.Digests(), nil
}

// loadChecked returns tables that are known to be the job's.
func (w *Worker) loadChecked(ctx context.Context, set tableSet) (*tableset.Loaded, error) {
	loaded, err := w.load(ctx, set)
	if err != nil {
		return nil, err
	}
	if own := loaded.Digests(); !slices.Equal(own, set.Digests) {
		return nil, mismatchError{fmt.Errorf("the tables of %s in %s differ from the job's: their digests are %.12s, not %.12s; "+
			"run one version of Taquin on all workers, and rebuild the tables with pdbgen --force", set.Partition, w.store.Dir(), own, set.Digests)}
	}
	return loaded, nil
}

// cache keeps the values that were used last: the newest, and others up to a total size.
type cache[V any] struct {
	capacity int64
	recent   []cached[V] // the newest first
}

type cached[V any] struct {
	key   string
	value V
	size  int64
}

func (c *cache[V]) find(key string) (value V, found bool) {
	i := slices.IndexFunc(c.recent, func(e cached[V]) bool { return e.key == key })
	if i < 0 {
		return value, false
	}
	e := c.recent[i]
	c.recent = slices.Insert(slices.Delete(c.recent, i, i+1), 0, e)
	return e.value, true
}

func (c *cache[V]) add(key string, value V, size int64) (dropped []V) {
	kept, room := []cached[V]{{key, value, size}}, c.capacity
	for _, e := range c.recent {
		if room -= e.size; room >= 0 {
			kept = append(kept, e)
		} else {
			dropped = append(dropped, e.value)
		}
	}
	c.recent = kept
	return dropped
}
