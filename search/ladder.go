package search

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"taquin/internal/heuristic"
	"taquin/internal/machine"
	"taquin/internal/tablepolicy"
	"taquin/internal/text"
	"taquin/pdb"
	"taquin/puzzle"
)

// ladder tells package tablepolicy of one goal's tables, and carries out its choices.
type ladder struct {
	goal puzzle.Board
	kind pdb.Kind

	// choosing guards the plain fields, and is held for as long as a build takes.
	choosing   *semaphore.Weighted
	partitions []pdb.Partition
	names      []string
	rungs      []tablepolicy.Rung
	memory     int64

	shared  atomic.Uint64 // the work of all boards since the last build
	advised atomic.Bool
}

// climb is a task's place on its ladder.
type climb struct {
	ladder *ladder // nil if the partition is given
	// foreseen is the work that the last attempt gave up before it began.
	foreseen uint64
	// quotaEnd is the work at which the attempt's quota runs out, and reached that of the last attempt.
	quotaEnd, reached uint64
}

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
	l := &ladder{goal: goal, kind: kind, choosing: semaphore.NewWeighted(1)}
	c.recent[c.oldest], c.oldest = l, (c.oldest+1)%len(c.recent)
	return l
}

// survey looks at the folder and the memory.
func (l *ladder) survey(config Config) (err error) {
	if l.memory, err = machine.FreeMemory(); err != nil {
		return err
	}
	partitions, small := tablepolicy.Ladder(l.goal)
	for i, partition := range partitions {
		rung := tablepolicy.Survey(config.Tables, partition, l.kind)
		if rung.Small = i < small; !rung.Small && rung.Missing == 0 && rung.Bytes > l.memory {
			config.Notify(fmt.Sprintf("the stored tables of %v need %s of memory, but only %s is free; going on with smaller tables",
				partition, text.Bytes(rung.Bytes), text.Bytes(l.memory)))
		}
		l.rungs, l.names = append(l.rungs, rung), append(l.names, partition.String())
	}
	l.partitions = partitions
	return nil
}

// chooseTables loads the tables of one term. If it is free to choose, it also
// sets the quota after which the task is to choose again.
func (t *task) chooseTables(term heuristic.TableChoice) (*database, error) {
	s := t.solver
	if term.Partition != "" {
		return s.database(t.ctx, databaseKey{t.goal, term.Partition, term.Kind}, false)
	}
	l := s.ladders.of(t.goal, term.Kind)
	t.ladder = l
	for {
		choice, rung, err := t.nextRung()
		if err != nil {
			return nil, err
		}
		if tables := t.strongerSavedTables(rung, term.Kind); tables != nil {
			return tables, nil
		}
		if choice.Builds {
			if err := l.build(t, choice.Rung); err != nil {
				return nil, err
			}
			continue
		}
		t.follow(choice)
		return s.database(t.ctx, databaseKey{t.goal, l.names[choice.Rung], l.kind}, rung.Small)
	}
}

func (t *task) nextRung() (tablepolicy.Choice, tablepolicy.Rung, error) {
	l := t.ladder
	if err := l.choosing.Acquire(t.ctx, 1); err != nil {
		return tablepolicy.Choice{}, tablepolicy.Rung{}, err
	}
	defer l.choosing.Release(1)
	if l.rungs == nil {
		if err := l.survey(t.solver.config); err != nil {
			return tablepolicy.Choice{}, tablepolicy.Rung{}, err
		}
	}
	shared := l.shared.Load()
	choice := tablepolicy.Next(tablepolicy.Situation{
		Rungs: l.rungs, Memory: l.memory, NoBuild: t.solver.config.NoBuild, Hurried: t.isHurried(), Patience: t.patience(),
		Work: t.work(), Shared: shared - min(shared, t.spent*t.nodeCost()),
	})
	return choice, l.rungs[choice.Rung], nil
}

// build stores a rung's tables. If it cannot, the ladder does without them.
func (l *ladder) build(t *task, number int) error {
	if err := l.choosing.Acquire(t.ctx, 1); err != nil {
		return err
	}
	defer l.choosing.Release(1)
	rung := &l.rungs[number]
	if rung.Failed || rung.Missing == 0 {
		return nil // another board has come first
	}
	switch _, err := t.solver.database(t.ctx, databaseKey{l.goal, l.names[number], l.kind}, false); {
	case err == nil:
		rung.Missing = 0
		t.options.Lone = false // they are in memory now
		l.shared.Store(0)
	case t.ctx.Err() != nil:
		return err
	default:
		rung.Failed = true
		t.solver.config.Notify(fmt.Sprintf("going on with smaller tables: %v", err))
	}
	return nil
}

// follow sets the attempt's quota, or the place at which it advises larger tables.
func (t *task) follow(choice tablepolicy.Choice) {
	l, cost := t.ladder, t.nodeCost()
	t.meter.Quota, t.quotaEnd = (choice.Quota+cost-1)/cost, t.work()+choice.Quota
	if choice.Advice == 0 {
		return
	}
	t.meter.Watch = func(generated uint64) {
		if config := t.solver.config; generated*cost >= choice.Advice && !l.advised.Swap(true) {
			config.Notify("larger tables would make such searches several times faster; to build them, run: " +
				config.Tables.Command(l.partitions[len(l.partitions)-1], l.kind))
		}
	}
}

// nodeCost is what one of the task's nodes counts for, in nodes of the tuned search.
func (t *task) nodeCost() uint64 {
	if t.request.IsTuned() || t.request.IsRuled() {
		return 1
	}
	return 8
}

func (t *task) work() uint64 { return max(t.savedWork+t.spent*t.nodeCost()+t.foreseen, t.reached) }

// share tells the other boards of an attempt's nodes.
func (t *task) share(generated uint64) {
	if t.ladder != nil {
		t.ladder.shared.Add(generated * t.nodeCost())
	} else if t.ruled != nil {
		t.ruled.work.Add(generated * t.nodeCost())
	}
}

// isHurried is true for a search whose limits show that it is meant to be short,
// and for one that is observed, which cannot begin again.
func (t *task) isHurried() bool {
	limits := t.options.Limits
	return t.request.Observed || limits.Timeout > 0 && limits.Timeout < 30*time.Second || limits.MaxNodes > 0 && limits.MaxNodes < 1e9
}

// patience keeps the work on weak tables to a small part of the limits.
func (t *task) patience() uint64 {
	const (
		part     = 16
		nodeTime = 50 * time.Nanosecond
		least    = 1 << 14
	)
	limits, patience := t.options.Limits, uint64(tablepolicy.Unlimited)
	if limits.MaxNodes > 0 {
		patience = limits.MaxNodes / part
	}
	if limits.Timeout > 0 {
		patience = min(patience, uint64(limits.Timeout/nodeTime/part))
	}
	if !t.options.Lone || !t.request.IsTuned() || t.options.MaxSolutions > 0 || t.savedWork > 0 || patience < least {
		return 0
	}
	return patience
}
