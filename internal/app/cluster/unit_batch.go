package cluster

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"taquin/internal/batch"
	"taquin/internal/engine/ida"
	"taquin/internal/text"
	"taquin/search"
)

type batchInput struct {
	Settings Settings
	Tables   tableSet
	Tasks    []task
}

// batchResult accounts for the first tasks of a batch. It is also the batch's heartbeat.
type batchResult struct {
	outcome
	Hard []hardTask
}

func (r batchResult) begun() int          { return len(r.Answers) + len(r.Hard) }
func (r batchResult) busy() time.Duration { return r.Units.Total }

// hardTask is a board that outlasted a unit, with what was learnt of it.
type hardTask struct {
	Task   task
	Answer answer
}

// batch is the unit that solves whole boards. It begins them for the length of a
// unit, and gives each as long.
func (w *Worker) batch(ctx context.Context, input batchInput, progress *atomic.Pointer[batchResult]) (batchResult, error) {
	result := *progress.Load()
	checked, err := w.loadChecked(ctx, input.Tables)
	if err != nil {
		return result, err
	}
	// Holding the checked tables makes the store give the solver those very ones.
	defer runtime.KeepAlive(checked)
	first, started := result.begun(), time.Now().Add(-result.busy())
	err = batch.Map(ctx, w.threads, len(input.Tasks)-first, func(ctx context.Context, i int) (*answer, error) {
		if first+i > 0 && time.Since(started) >= input.Settings.Unit {
			return nil, nil
		}
		return w.try(ctx, input, input.Tasks[first+i])
	}, func(a *answer) (more bool) {
		switch {
		case a == nil:
			return false
		case input.Settings.settles(*a):
			result.Answers = append(result.Answers, *a)
		default:
			result.Hard = append(result.Hard, hardTask{input.Tasks[result.begun()], *a})
		}
		result.Units = oneUnit(time.Since(started))
		progress.Store(new(result))
		return true
	})
	if err == nil {
		w.tell(ctx, "%s answered and %d left to be split, in %s", text.Plural(len(result.Answers), "board"), len(result.Hard), text.Duration(result.busy()))
	}
	return result, err
}

func (w *Worker) try(ctx context.Context, input batchInput, t task) (*answer, error) {
	r, err := w.solver.Solve(ctx, t.Board.Board, input.Tables.Goal.Board, search.Options{
		Partition: input.Tables.Partition, Kind: input.Tables.Kind,
		Limits: search.Limits{Timeout: input.Settings.Unit, MaxNodes: input.Settings.MaxNodes},
	})
	a := &answer{Index: t.Index, H0: r.H0, Bound: r.LowerBound, Count: ida.Count{Generated: r.Generated, Expanded: r.Expanded}, Elapsed: r.Elapsed}
	if r.Optimal {
		a.Moves = r.Moves
	}
	return a, err
}
