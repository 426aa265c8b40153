package ladder

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"taquin/internal/machine/cache"
	"taquin/internal/table/tableset"
)

// loads are the sets that are in memory, and those on their way there.
type loads struct {
	loaded cache.Recent[string, *tableset.Loaded]

	mutex   sync.Mutex
	pending map[string]*load
	// dropped is the bytes that have left the cache since the last collection.
	dropped int64
}

// load is the loading, and perhaps the building, of one set.
type load struct {
	began time.Time
	// done is closed once the fields below are set.
	done   chan struct{}
	tables *tableset.Loaded
	err    error
	// cancelled says that it ended with the request that began it.
	cancelled bool
	// passedOver says that a search has gone on without it, and so will not see its error.
	passedOver atomic.Bool
}

const (
	// maxPending bounds the work that requests can leave behind. Further loads end with their requests.
	maxPending = 32
	// Tables lie outside the heap, so dropping them would not prompt a collection. This many bytes do.
	collectAfter = 16 << 20
)

// load returns a rung's tables. If it would have to wait longer than some time from when their load
// began, it returns the load instead. A negative time is no limit.
func (ls *Ladders) load(ctx context.Context, l *ladder, number int, wait time.Duration) (*tableset.Loaded, *load, error) {
	for {
		if tables, found := ls.loaded.Find(l.keys[number]); found {
			return tables, nil, nil
		}
		p := ls.begin(ctx, l, number)
		var late <-chan time.Time
		if wait >= 0 && !p.isDone() {
			late = time.After(time.Until(p.began.Add(wait)))
		}
		select {
		case <-p.done:
		case <-late:
			p.passedOver.Store(true)
			return nil, p, nil
		case <-ctx.Done():
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if !p.cancelled {
			return p.tables, nil, p.err
		}
	}
}

func (p *load) isDone() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// begin returns the load of a rung, which it starts unless it is under way.
func (ls *Ladders) begin(ctx context.Context, l *ladder, number int) *load {
	key := l.keys[number]
	ls.mutex.Lock()
	p, begun := ls.pending[key]
	if !begun {
		p = &load{began: time.Now(), done: make(chan struct{})}
		ls.pending[key] = p
	}
	outlives := !ls.CancelLoads && len(ls.pending) <= maxPending
	ls.mutex.Unlock()
	switch {
	case begun:
	case outlives:
		go ls.run(context.WithoutCancel(ctx), l, number, p)
	default:
		ls.run(ctx, l, number, p)
	}
	return p
}

func (ls *Ladders) run(ctx context.Context, l *ladder, number int, p *load) {
	defer close(p.done)
	building := tableset.Unasked
	if ls.NoBuild {
		building = tableset.InMemory
	}
	p.tables, p.err = l.sets[number].Load(ctx, ls.Store, building)
	p.cancelled = p.err != nil && ctx.Err() != nil
	var dropped int64
	if p.err == nil {
		p.tables, dropped = ls.loaded.Add(l.keys[number], p.tables, p.tables.Bytes())
	} else if p.passedOver.Load() && !p.cancelled && number > 0 {
		ls.giveUp(l, number, p.err)
	}
	ls.mutex.Lock()
	defer ls.mutex.Unlock()
	delete(ls.pending, l.keys[number])
	ls.dropped += dropped
	if ls.dropped >= collectAfter {
		ls.dropped = 0
		runtime.GC()
	}
}
