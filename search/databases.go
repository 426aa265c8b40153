package search

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"taquin/internal/engine/ida"
	"taquin/internal/table/lookup"
	"taquin/internal/tablepolicy"
	"taquin/pdb"
	"taquin/puzzle"
)

// The most entries that a solver builds unasked: some seconds' work, or with NoBuild a moment's.
const (
	buildLimit      = 3500e6
	smallBuildLimit = 150e6
)

type databaseKey struct {
	goal      puzzle.Board
	partition string
	kind      pdb.Kind
}

// database is loaded tables, and what has been worked out from them.
type database struct {
	key  databaseKey
	name string
	// recommended tables are the last of the ladder.
	recommended     bool
	tables          *pdb.Database
	plain, mirrored func() *lookup.Heuristic
	engines         sync.Map // of engineKey to *ida.Engine
}

type engineKey struct {
	noMirror bool
	settings ida.Settings
}

func (d *database) heuristic(noMirror bool) *lookup.Heuristic {
	if noMirror {
		return d.plain()
	}
	return d.mirrored()
}

func (d *database) engine(noMirror bool, settings ida.Settings) *ida.Engine {
	settings.Tailor = d.recommended && !noMirror
	key := engineKey{noMirror, settings}
	engine, made := d.engines.Load(key)
	if !made {
		engine, _ = d.engines.LoadOrStore(key, ida.New(d.heuristic(noMirror), settings))
	}
	return engine.(*ida.Engine)
}

// database returns loaded tables. With inMemory it stores none that it builds.
func (s *Solver) database(ctx context.Context, key databaseKey, inMemory bool) (*database, error) {
	if d := s.databases.find(key); d != nil {
		return d, nil
	}
	partition, err := pdb.ParsePartition(key.partition, key.goal)
	if err != nil {
		return nil, invalidError{err}
	}
	options := pdb.LoadOptions{BuildLimit: buildLimit, InMemory: inMemory}
	if s.config.NoBuild {
		options = pdb.LoadOptions{BuildLimit: smallBuildLimit, InMemory: true}
	}
	tables, err := s.config.Tables.Load(ctx, partition, key.kind, options)
	if err != nil {
		return nil, err
	}
	views := func(mirrored bool) func() *lookup.Heuristic {
		return sync.OnceValue(func() *lookup.Heuristic { return lookup.New((*lookup.Tables)(tables), mirrored) })
	}
	return s.databases.add(&database{key: key, name: partition.String(), recommended: tablepolicy.IsRecommended(partition, key.goal), tables: tables, plain: views(false), mirrored: views(true)}), nil
}

// databaseCache keeps the databases that were used last.
type databaseCache struct {
	mutex  sync.Mutex
	recent []*database // the newest first
}

// Beside the largest database, the cache keeps at most this many bytes.
const (
	maxCachedDatabases = 32
	maxCachedBytes     = 1 << 30
)

func (c *databaseCache) find(key databaseKey) *database {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.moveToFront(key)
}

func (c *databaseCache) moveToFront(key databaseKey) *database {
	for i, d := range c.recent {
		if d.key.partition == key.partition && d.key.kind == key.kind && d.key.goal.Equal(key.goal) {
			copy(c.recent[1:], c.recent[:i])
			c.recent[0] = d
			return d
		}
	}
	return nil
}

// add returns the cached database of d's key, which is d unless another thread was first.
func (c *databaseCache) add(d *database) *database {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if known := c.moveToFront(d.key); known != nil {
		return known
	}
	c.recent = slices.Insert(c.recent, 0, d)
	var bytes, largest int64
	for i, cached := range c.recent {
		bytes, largest = bytes+cached.tables.Bytes(), max(largest, cached.tables.Bytes())
		if i == maxCachedDatabases || bytes-largest > maxCachedBytes {
			c.recent = slices.Delete(c.recent, i, len(c.recent))
			// Tables lie outside the heap, so dropping them would not prompt a collection.
			runtime.GC()
			break
		}
	}
	return d
}
