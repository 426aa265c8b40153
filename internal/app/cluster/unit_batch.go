package cluster

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"taquin/internal/batch"
	"taquin/internal/engine/ida"
	"taquin/internal/table/tableset"
	"taquin/internal/text"
	"taquin/search"
)

type batchInput struct {
	Settings Settings
	// Tables has only those of the tasks, since a page may have a batch for each board.
	Tables map[int]tableSet
	Tasks  []task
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
	Task task
	H0   int
	// Bound is the length that the board is proven to need, by the Finished iterations.
	Bound    int
	Finished []ida.Iteration
	Elapsed  time.Duration
}

// batch is the unit that solves whole boards. It begins them for the length of a
// unit, and gives each as long.
func (w *Worker) batch(ctx context.Context, beat *heartbeat, input batchInput) (batchResult, error) {
	result, _ := resume[batchResult](beat)
	tasks := input.Tasks[result.begun():]
	// Holding the checked tables makes the store give the solver those very ones.
	checked := map[int]*tableset.Loaded{}
	for _, t := range tasks {
		if checked[t.Tables] == nil {
			var err error
			checked[t.Tables], err = w.loadChecked(ctx, input.Tables[t.Tables])
			if err != nil {
				return result, taskError{err, indexesWith(tasks, t.Tables)}
			}
		}
	}
	started := time.Now().Add(-result.busy())
	late := func() bool { return time.Since(started) >= input.Settings.Unit }
	var saving error
	err := batch.Map(ctx, w.threads, len(tasks), func(ctx context.Context, i int) (*batchResult, error) {
		if late() && tasks[i].Index != input.Tasks[0].Index {
			return nil, nil
		}
		return w.try(ctx, input, tasks[i])
	}, func(one *batchResult) (more bool) {
		if one == nil {
			return false
		}
		result.add(one.outcome)
		result.Hard, result.Units = append(result.Hard, one.Hard...), oneUnit(time.Since(started))
		if beat.due() {
			saving = beat.save(result)
		}
		return saving == nil
	})
	runtime.KeepAlive(checked)
	if err := cmp.Or(err, saving); err != nil {
		return result, err
	}
	w.tell(ctx, "%s answered and %d left to be split, in %s", text.Plural(len(result.Answers), "board"), len(result.Hard), text.Duration(result.busy()))
	return result, nil
}

func indexesWith(tasks []task, tables int) (indexes []int) {
	for _, t := range tasks {
		if t.Tables == tables {
			indexes = append(indexes, t.Index)
		}
	}
	return indexes
}

func (w *Worker) try(ctx context.Context, input batchInput, t task) (*batchResult, error) {
	set := input.Tables[t.Tables]
	r, err := w.solver.Solve(ctx, t.Board.Board, set.Goal.Board, search.Options{
		Partition: set.Partition, Kind: set.Kind,
		Limits: search.Limits{Timeout: input.Settings.Unit, MaxNodes: input.Settings.MaxNodes},
	})
	if err != nil {
		return nil, taskError{err, []int{t.Index}}
	}
	count := ida.Count{Generated: r.Generated, Expanded: r.Expanded}
	if r.Optimal || input.Settings.exhausted(count) {
		return &batchResult{outcome: outcome{Answers: []answer{{Index: t.Index, Moves: r.Moves, H0: r.H0, Bound: r.LowerBound, Count: count, Elapsed: r.Elapsed}}}}, nil
	}
	hard := hardTask{Task: t, H0: r.H0, Bound: r.LowerBound, Elapsed: r.Elapsed}
	for _, i := range r.Iterations {
		if i.Bound < r.LowerBound {
			hard.Finished = append(hard.Finished, ida.Iteration{Bound: i.Bound, Count: ida.Count{Generated: i.Generated, Expanded: i.Expanded}})
		}
	}
	return &batchResult{Hard: []hardTask{hard}}, nil
}
