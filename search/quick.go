package search

import (
	"context"
	"errors"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/quick"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
)

// runWithFallback gives a search that reaches a limit, or the deadline, a quick answer.
// That takes about a tenth of the time that the search took.
func (t *task) runWithFallback() error {
	whole := t.ctx
	if deadline, has := whole.Deadline(); has {
		var cancel context.CancelFunc
		t.ctx, cancel = context.WithDeadline(whole, deadline.Add(-min(time.Until(deadline)/5, quick.DefaultTimeout)))
		defer cancel()
	}
	stopped := t.run()
	if errors.Is(stopped, context.DeadlineExceeded) && t.ctx.Err() != nil {
		stopped = engine.Limitf("the deadline was reached")
	}
	r := &t.result
	if !engine.IsLimit(stopped) || r.Moves != nil {
		return stopped
	}
	limits := Limits{Timeout: min(max(r.Elapsed/10, 10*time.Millisecond), quick.DefaultTimeout), MaxMemory: t.options.Limits.MaxMemory}
	job := &engine.Task{
		Problem: engine.BareProblem(t.board, t.goal, t.game, nil), Meter: &engine.Meter{Context: whole, Limits: limits, Started: time.Now()},
		Cores: t.solver.cores, Report: func(engine.Standing) {},
	}
	var found Result
	if err := quick.Entry.Run(job, &found); err != nil {
		return err
	}
	deepest := t.options.Limits.MaxDepth
	if deepest == 0 || (t.game.PathCost(t.board, found.Moves)-1)/t.game.Scale < deepest {
		r.Moves = found.Moves
	}
	return stopped
}

// exact is the [engine.Exact] of a task.
type exact struct{ *task }

func (e exact) Solve(ctx context.Context, board puzzle.Board, partition string, limits Limits) (Result, error) {
	options := Options{Rules: e.options.Rules, Partition: partition, Kind: e.options.Kind, Limits: limits}
	if partition == "" {
		options.Partition = e.options.Partition
	}
	if board.Equal(e.board) {
		options.Progress = e.options.Progress
	}
	// The inner search takes over this one's core.
	e.solver.cores.Leave()
	defer e.solver.cores.Enter()
	result, err := e.solver.Solve(ctx, board, e.goal, options)
	// An anytime search needs no tables, so only those that were asked for can fail it.
	if e.options.Partition == "" || ctx.Err() != nil {
		err = nil
	}
	return result, err
}

func (e exact) Ready(memory int64) string {
	if e.options.Partition != "" {
		return e.options.Partition
	}
	return e.solver.ladders.Stored(e.game, tableset.Choice{Kind: e.options.Kind}, memory)
}
