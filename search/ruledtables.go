package search

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/internal/machine"
	"taquin/internal/table/colour"
	"taquin/internal/table/keep"
	"taquin/internal/tablepolicy"
	"taquin/internal/text"
)

// ruledLadder is the tables of one game under other rules, from the weakest.
type ruledLadder struct {
	key   string
	plans []colour.Plan
	// work counts the nodes of all boards.
	work atomic.Uint64

	mutex  sync.Mutex
	rungs  []tablepolicy.ColourRung
	memory int64
	rung   int
	loaded *colour.Heuristic
}

// ruledLadders keeps the ladders of the games that were played last.
type ruledLadders struct {
	mutex  sync.Mutex
	recent []*ruledLadder // the newest first
}

const maxRuledLadders = 8

func (c *ruledLadders) of(game *rules.Game, choice heuristic.TableChoice) (*ruledLadder, error) {
	key := fmt.Sprint(game.Goal, game, choice)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	l := &ruledLadder{key: key}
	if i := slices.IndexFunc(c.recent, func(l *ruledLadder) bool { return l.key == key }); i >= 0 {
		l = c.recent[i]
		c.recent = slices.Delete(c.recent, i, i+1)
	} else if plans, err := choice.Plans(game); err != nil {
		return nil, err
	} else {
		l.plans = plans
	}
	c.recent = slices.Insert(c.recent[:min(len(c.recent), maxRuledLadders-1)], 0, l)
	return l, nil
}

// tablesUnderRules loads the tables of one term, and sets the quota after which the task is to choose again.
func (t *task) tablesUnderRules(choice heuristic.TableChoice) (heuristic.Bound, error) {
	config := t.solver.config
	shelf := (*keep.Shelf)(config.Tables)
	l, err := t.solver.ruledLadders.of(t.game, choice)
	if err != nil {
		return nil, err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.rungs == nil {
		if l.memory, err = machine.FreeMemory(); err != nil {
			return nil, err
		}
		for _, plan := range l.plans {
			l.rungs = append(l.rungs, tablepolicy.SurveyColours(shelf, plan))
		}
	}
	for {
		next := tablepolicy.NextColours(tablepolicy.ColourSituation{
			Rungs: l.rungs, Memory: l.memory, Work: l.work.Load() + t.savedWork, Brief: config.NoBuild || t.isHurried(),
		})
		if l.loaded == nil || next.Rung > l.rung {
			switch err := l.load(t, next.Rung); {
			case err != nil && (next.Rung == 0 || t.ctx.Err() != nil):
				return nil, err
			case err != nil:
				l.rungs[next.Rung].Failed = true
				config.Notify(fmt.Sprintf("going on with smaller tables: %v", err))
				continue
			}
		}
		if t.ruled == nil {
			t.ruled, t.colours, t.result.Partition = l, l.loaded, l.loaded.Name
			if !t.request.Observed { // it could not begin again
				t.meter.Quota = (next.Quota + t.nodeCost() - 1) / t.nodeCost()
			}
		}
		return l.loaded, nil
	}
}

func (l *ruledLadder) load(t *task, number int) error {
	config, plan, rung := t.solver.config, l.plans[number], &l.rungs[number]
	store := !config.NoBuild && !plan.IsSmall()
	if rung.IsLong() && config.NoBuild {
		return invalidError{errors.New("the tables of " + plan.Name + " are not built; pdbgen builds them, given the same rules and partition")}
	} else if rung.IsLong() {
		config.Notify(fmt.Sprintf("building larger tables once, to keep in %s: %s entries, in %s", config.Tables.Dir(), text.Count(rung.Missing), text.Bytes(rung.Bytes)))
	}
	loaded, err := (*keep.Shelf)(config.Tables).LoadColours(t.ctx, plan, store)
	if err == nil {
		l.loaded, l.rung, rung.Missing = loaded, number, 0
	}
	return err
}
