package ladder

import (
	"context"
	"fmt"
	"slices"
	"time"

	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
)

// Climb is one search's way up its ladder. The search makes attempts, each with stronger tables than the last.
type Climb struct {
	Ladders *Ladders
	Constraints
	// NodeCost is what one of the search's nodes counts for, in nodes of the tuned search.
	NodeCost uint64

	// Quota, if above 0, is the nodes after which the attempt is to end. [Climb.Tables] sets it.
	Quota uint64

	savedWork      uint64
	savedPartition string

	ladder *ladder // nil if the partition is given
	// These are of the attempt: the work at which to advise larger tables, and the load of those that it could not wait for.
	advice  uint64
	awaited *load
	// spent is the work of earlier attempts, and foreseen that which the last one gave up before it began.
	spent, foreseen uint64
	// quotaEnd is the work at which the attempt's quota runs out, and reached that of the last attempt.
	quotaEnd, reached uint64
}

// Resume takes the work and the latest tables of a checkpoint.
func (c *Climb) Resume(work uint64, partition string) {
	c.savedWork, c.savedPartition, c.Trial = work, partition, 0
}

// SavedWork returns the work that [Climb.Resume] was given.
func (c *Climb) SavedWork() uint64 { return c.savedWork }

func (c *Climb) work() uint64 { return max(c.savedWork+c.spent+c.foreseen, c.reached) }

// A request with a deadline waits for better tables for no more than this part of its time.
const waitPart = 4

// Tables returns the tables for the next attempt.
func (c *Climb) Tables(ctx context.Context, game *rules.Game, choice tableset.Choice) (*tableset.Loaded, error) {
	ls := c.Ladders
	l, err := ls.of(game, choice)
	if err != nil {
		return nil, err
	}
	if choice.Partition != "" {
		tables, _, err := ls.load(ctx, l, 0, -1)
		return tables, err
	}
	c.ladder = l
	for {
		shared := l.shared.Load()
		chosen, r, err := ls.next(l, situation{Constraints: c.Constraints, work: c.work(), shared: shared - min(shared, c.spent)})
		if err != nil {
			return nil, err
		}
		saved := c.strongerSavedTables(ctx, game, choice, r)
		if saved != nil {
			return saved, nil
		}
		if chosen.builds {
			c.Trial = 0 // the build leaves them in memory
			continue
		}
		tables, err := c.take(ctx, chosen)
		if err == nil || !r.built || ctx.Err() != nil {
			return tables, err
		}
		ls.giveUp(l, chosen.rung, err)
	}
}

// take loads the tables of a step. If a deadline is too near to wait for them, weaker ones serve meanwhile.
func (c *Climb) take(ctx context.Context, chosen step) (*tableset.Loaded, error) {
	ls, l, wait := c.Ladders, c.ladder, time.Duration(-1)
	deadline, has := ctx.Deadline()
	if has && chosen.rung > 0 {
		wait = max(time.Until(deadline)/waitPart, 0)
	}
	tables, awaited, err := ls.load(ctx, l, chosen.rung, wait)
	if awaited != nil {
		tables, err = c.meanwhile(ctx, chosen.rung)
		chosen = step{}
	}
	c.Quota, c.quotaEnd = (chosen.quota+c.NodeCost-1)/c.NodeCost, c.work()+chosen.quota
	c.advice, c.awaited = chosen.advice, awaited
	return tables, err
}

// meanwhile returns the best tables below a rung that are in memory, or else the lowest.
func (c *Climb) meanwhile(ctx context.Context, above int) (*tableset.Loaded, error) {
	for _, key := range slices.Backward(c.ladder.keys[:above]) {
		if tables, found := c.Ladders.loaded.Find(key); found {
			return tables, nil
		}
	}
	tables, _, err := c.Ladders.load(ctx, c.ladder, 0, -1)
	return tables, err
}

// strongerSavedTables returns a checkpoint's tables, if they are off the ladder, stored, and larger than a rung's.
func (c *Climb) strongerSavedTables(ctx context.Context, game *rules.Game, choice tableset.Choice, r rung) *tableset.Loaded {
	onLadder := func(set *tableset.Set) bool { return set.Name == c.savedPartition }
	if c.savedPartition == "" || c.spent > 0 || slices.ContainsFunc(c.ladder.sets, onLadder) {
		return nil
	}
	ls := c.Ladders
	choice.Partition = c.savedPartition
	l, err := ls.of(game, choice)
	if err != nil {
		return nil
	}
	saved := survey(ls.Store, l.sets[0])
	if saved.missing > 0 || saved.bytes <= r.bytes {
		return nil
	}
	tables, _, err := ls.load(ctx, l, 0, -1)
	if err != nil && ctx.Err() == nil {
		ls.Notify(fmt.Sprintf("going on with smaller tables: %v", err))
	}
	return tables
}

// Watch is told of the attempt's nodes, from any thread. It reports whether better tables have come.
func (c *Climb) Watch(generated uint64) (outdated bool) {
	if c.advice > 0 && generated*c.NodeCost >= c.advice && !c.ladder.advised.Swap(true) {
		top := c.ladder.sets[len(c.ladder.sets)-1]
		c.Ladders.Notify("larger tables would make such searches several times faster; to build them, run: " + top.Command + c.Ladders.Store.DirFlag())
	}
	return c.awaited != nil && !c.Observed && c.awaited.isDone()
}

// Spend records an attempt's nodes, which also count for the other boards.
func (c *Climb) Spend(generated uint64) {
	c.spent += generated * c.NodeCost
	if c.ladder != nil {
		c.ladder.shared.Add(generated * c.NodeCost)
	}
}

// Outgrow records that the attempt has ended for better tables, and so has spared itself some nodes.
func (c *Climb) Outgrow(foreseen uint64) {
	c.foreseen, c.reached = foreseen, c.quotaEnd
	c.Quota, c.advice, c.awaited = 0, 0, nil
}
