package search

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"taquin/internal/engine/ida"
	"taquin/pdb"
	"taquin/puzzle"
)

// ladder chooses the tables of one goal when no partition is given. It starts on
// the best rung of pdb.Defaults that is stored, or else on the lowest, and climbs
// once the searches have taken about half as long as the climb would.
type ladder struct {
	goal puzzle.Board
	kind pdb.Kind

	// choosing guards the plain fields, and is held for as long as a climb takes.
	choosing *semaphore.Weighted
	rungs    []pdb.Partition
	rung     int // -1 before the first choice
	name     string
	faulty   bool   // a stored table cannot be used, and loading is to mend or report it
	next     int    // the rung to climb to, or 0
	price    uint64 // the work at which to climb, or else to advise pdbgen

	work    atomic.Uint64 // in nodes of the tuned search
	advised atomic.Bool
}

const (
	// entriesPerNode is how many entries are built in the time of two nodes.
	entriesPerNode = 32
	// generalNodeCost is what a node of the other algorithms counts for.
	generalNodeCost = 8
	// advicePrice is the work after which tables too large to build unasked are advised.
	advicePrice = 200e6
	// trialNodes end a trial while the search has one thread, and so at the same node on every run.
	trialNodes = ida.DefaultArenaNodes * 7 / 8
)

// errOutgrown restarts a search with stronger tables.
var errOutgrown = errors.New("the search has outgrown its tables")

// ladders has a ladder for each of the latest goals.
type ladders struct {
	mutex  sync.Mutex
	recent [32]*ladder
	oldest int
}

func (c *ladders) of(goal puzzle.Board, kind pdb.Kind) *ladder {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, l := range c.recent {
		if l != nil && l.kind == kind && l.goal.Equal(goal) {
			return l
		}
	}
	l := &ladder{goal: goal, kind: kind, choosing: semaphore.NewWeighted(1), rungs: pdb.Defaults(goal), rung: -1}
	c.recent[c.oldest], c.oldest = l, (c.oldest+1)%len(c.recent)
	return l
}

// choose sets the task's tables, and the work at which it outgrows them.
func (l *ladder) choose(t *task) (err error) {
	if err := l.choosing.Acquire(t.ctx, 1); err != nil {
		return err
	}
	defer l.choosing.Release(1)
	s := t.solver
	if l.rung < 0 {
		l.moveTo(s, l.bestStored(s))
	}
	if l.next > 0 && l.work.Load() >= l.price {
		if _, err := s.database(t.ctx, databaseKey{l.goal, l.rungs[l.next].String(), l.kind}, false); err == nil {
			l.moveTo(s, l.next)
		} else if t.ctx.Err() != nil {
			return err
		} else {
			s.config.Notify(fmt.Sprintf("going on with smaller tables: %v", err))
			l.next, l.price = 0, 0
		}
	}
	t.price, t.mayOutgrow = l.price, l.next > 0 && t.canWaitForTables()
	if l.next > 0 && !t.mayOutgrow {
		t.price = 0
	}
	name := l.name
	first, _, several := strings.Cut(name, "+")
	if t.onTrial = t.onTrial && several && !l.faulty; t.onTrial {
		name = first
	}
	t.tables, err = s.database(t.ctx, databaseKey{l.goal, name, l.kind}, l.rung == 0)
	return err
}

// bestStored also stops at a file that cannot be used, so that loading reports it.
func (l *ladder) bestStored(s *Solver) int {
	rung := len(l.rungs) - 1
	for ; rung > 0; rung-- {
		present := true
		for _, info := range s.config.Tables.Describe(l.rungs[rung], l.kind) {
			missing := errors.Is(info.Err, pdb.ErrMissing)
			present, l.faulty = present && !missing, l.faulty || info.Err != nil && !missing
		}
		if present {
			break
		}
	}
	return rung
}

func (l *ladder) moveTo(s *Solver, rung int) {
	l.rung, l.name, l.next, l.price = rung, l.rungs[rung].String(), 0, 0
	l.work.Store(0)
	for next := len(l.rungs) - 1; next > rung; next-- {
		l.price = advicePrice
		if s.config.NoBuild {
			return
		}
		if plan, err := s.config.Tables.Plan(l.rungs[next], l.kind); err == nil && plan.Entries <= buildLimit {
			l.next, l.price = next, max(1, plan.Entries/entriesPerNode)
			return
		}
	}
}

// canWaitForTables is false for a search whose limits show that it is meant to be short.
func (t *task) canWaitForTables() bool {
	limits := t.options.Limits
	return t.options.Observe == nil && (limits.Timeout == 0 || limits.Timeout >= 30*time.Second) &&
		(limits.MaxNodes == 0 || limits.MaxNodes >= 1e9)
}

func (t *task) work(generated uint64) uint64 {
	if t.options.isTuned() {
		return generated
	}
	return generalNodeCost * generated
}

// record adds a finished search's work. The ladder may be nil.
func (l *ladder) record(t *task) {
	if l != nil {
		l.work.Add(t.work(t.result.Generated))
	}
}

// check returns errOutgrown when it is time for stronger tables. The ladder may be nil.
func (l *ladder) check(t *task, generated uint64) error {
	if l != nil && t.onTrial && generated >= trialNodes {
		return errOutgrown
	}
	if t.price == 0 || l.work.Load()+t.work(generated) < t.price {
		return nil
	}
	if t.mayOutgrow {
		return errOutgrown
	}
	if !l.advised.Swap(true) {
		config := t.solver.config
		config.Notify("larger tables would make such searches several times faster; to build them, run: " +
			config.Tables.Command(l.rungs[len(l.rungs)-1], l.kind))
	}
	return nil
}
