// Package ladder chooses, loads and caches the tables of a solver's searches.
//
// Stronger tables make a search several times shorter, but take time to load or to
// build, and nobody knows beforehand how hard a board is. So a search climbs a
// ladder of sets: it moves up once it has worked about half as long as the
// move would take. Work is counted in nodes, never in time, so that the same
// command on the same tables takes the same steps.
package ladder

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/machine"
	"taquin/internal/machine/cache"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
	"taquin/internal/text"
)

// Config is as search.Config explains it.
type Config struct {
	Store                *store.Store
	NoBuild, CancelLoads bool
	Notify               func(message string)
}

// Ladders are those of one solver. They are safe for concurrent use.
type Ladders struct {
	Config
	recent cache.Recent[question, *ladder]
	loads
}

// New returns ladders that have loaded nothing yet.
func New(config Config) *Ladders {
	l := &Ladders{Config: config}
	l.recent.MaxValues, l.loaded.MaxValues, l.loaded.MaxBytes = 32, 32, 1<<30
	l.pending = map[string]*load{}
	return l
}

// question is all that a ladder depends on.
type question struct {
	width       int
	goal, rules string
	tableset.Choice
}

// ladder is the sets of one question. If that names a partition, there is one.
type ladder struct {
	sets []*tableset.Set
	// keys are those of the sets among the loads.
	keys []string

	mutex  sync.Mutex
	rungs  []rung // nil until they are surveyed
	memory int64

	shared  atomic.Uint64 // the work of all boards since the last build
	advised atomic.Bool
}

func (ls *Ladders) of(game *rules.Game, choice tableset.Choice) (*ladder, error) {
	q := question{game.Goal.Size().Width, string(grid.Tiles(game.Goal)), game.String(), choice}
	return ls.recent.Get(q, func() (*ladder, error) {
		sets, err := tableset.Ladder(game, choice)
		l := &ladder{sets: sets}
		for _, set := range sets {
			key := fmt.Sprint(q.width, q.goal, q.rules, set.Choice)
			for _, spec := range set.Specs {
				key += " " + spec.Name
			}
			l.keys = append(l.keys, key)
		}
		return l, err
	})
}

// survey describes a set from its files' headers. A file that cannot be used
// counts as stored, so that loading rebuilds or reports it.
func survey(s *store.Store, set *tableset.Set) rung {
	r := rung{Pace: set.Pace, instant: set.Instant}
	for _, spec := range store.Distinct(set.Specs) {
		header, _, err := s.Header(spec)
		steps, bytes := spec.Rough(header.Entries)
		if errors.Is(err, store.ErrMissing) {
			r.missing += steps
		}
		r.bytes += bytes
	}
	return r
}

// next asks the policy. A rung that it says to build counts as ready from then on, so that all boards wait for it.
func (ls *Ladders) next(l *ladder, s situation) (step, rung, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.rungs == nil {
		memory, err := machine.FreeMemory()
		if err != nil {
			return step{}, rung{}, err
		}
		l.memory = memory
		for _, set := range l.sets {
			r := survey(ls.Store, set)
			if !r.instant && r.missing == 0 && r.bytes > memory {
				ls.Notify(fmt.Sprintf("the stored tables of %s need %s of memory, but only %s is free; going on with smaller tables",
					set.Name, text.Bytes(r.bytes), text.Bytes(memory)))
			}
			l.rungs = append(l.rungs, r)
		}
	}
	s.rungs, s.memory, s.noBuild = l.rungs, l.memory, ls.NoBuild
	chosen := s.next()
	if chosen.builds {
		l.rungs[chosen.rung].missing, l.rungs[chosen.rung].built = 0, true
		l.shared.Store(0)
	}
	return chosen, l.rungs[chosen.rung], nil
}

// giveUp makes a ladder do without a rung.
func (ls *Ladders) giveUp(l *ladder, number int, cause error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.rungs[number].failed {
		l.rungs[number].failed = true
		ls.Notify(fmt.Sprintf("going on with smaller tables: %v", cause))
	}
}

// Stored returns the partition of the best tables that are stored and take no more than some memory, or "".
func (ls *Ladders) Stored(game *rules.Game, choice tableset.Choice, memory int64) string {
	l, err := ls.of(game, choice)
	if err != nil {
		return ""
	}
	for _, set := range slices.Backward(l.sets) {
		r := survey(ls.Store, set)
		if !r.instant && r.missing == 0 && r.bytes <= memory {
			return set.Choice.Partition
		}
	}
	return ""
}
