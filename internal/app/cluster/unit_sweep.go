package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"taquin/internal/engine/ida"
	"taquin/internal/grid"
	"taquin/internal/machine/cache"
	"taquin/internal/text"
	"taquin/puzzle"
)

// opening is the outcome of a board's opening, which but for Elapsed is the same on every worker.
type opening struct {
	answer
	// These are set unless the opening solved the board.
	Fingerprint uint64
	Cuts        []int
}

type openSearch struct {
	search *ida.Search // nil if solved
	opening
}

// newSearchCache has room for the searches of two pages. It counts their nodes as their size.
func newSearchCache() *cache.Recent[string, *openSearch] {
	return &cache.Recent[string, *openSearch]{MaxValues: 2 * searchesAtOnce, MaxBytes: 2 * searchesAtOnce * ida.DefaultArenaNodes}
}

func (w *Worker) open(ctx context.Context, s problem) (*openSearch, error) {
	tables, err := w.loadChecked(ctx, s.Tables)
	if err != nil {
		return nil, err
	}
	arena := cmp.Or(s.Settings.ArenaNodes, ida.DefaultArenaNodes)
	key := fmt.Sprint(s.Tables.key(), s.Task.Board, arena)
	if o, cached := w.searches.Find(key); cached {
		return o, nil
	}
	started := time.Now()
	search, err := ida.EngineOf(tables, ida.Settings{}).Start(ida.Job{
		Tiles: grid.Tiles(s.Task.Board.Board), ArenaNodes: arena, Cores: w.cores(),
		Poll: func(uint64) error { return ctx.Err() },
	})
	if err != nil {
		return nil, err
	}
	solved, err := search.Open()
	if err != nil {
		search.Close()
		return nil, failure{unitHopeless, err}
	}
	o := new(openSearch)
	o.answer = answer{Moves: firstOf(search.Solutions()), H0: search.H0(), Bound: search.Bound(), Count: search.Total(), Elapsed: time.Since(started)}
	if solved {
		search.Close()
		return o, nil
	}
	o.search, o.Fingerprint, o.Cuts = search, search.Fingerprint(), cutsOf(search.Weights())
	_, dropped := w.searches.Add(key, o, int64(arena))
	if dropped > 0 {
		runtime.GC() // which frees their arenas
	}
	return o, nil
}

func firstOf(solutions []puzzle.Path) puzzle.Path {
	if len(solutions) == 0 {
		return nil
	}
	return solutions[0]
}

// opening is the first unit of a split search.
func (w *Worker) opening(ctx context.Context, s problem, _ *atomic.Pointer[opening]) (opening, error) {
	o, err := w.open(ctx, s)
	if err != nil {
		return opening{}, err
	}
	w.tell(ctx, "opened up to bound %d in %s", o.Bound, text.Duration(o.Elapsed))
	return o.opening, nil
}

type sweepInput struct {
	Problem     problem
	Fingerprint uint64
	Bound       int
	Roots       span
	// Budget is the time after which the unit begins no further root.
	Budget time.Duration
}

// sweepResult is also a sweep's heartbeat. It holds no stacks: the server keeps the
// heartbeats of all of a workflow's units in one record, and ends it past 8 MB.
type sweepResult struct {
	// End is the first root that is not finished, and answer the work before it.
	End int
	answer
	// Setup is the time of loading and opening.
	Setup time.Duration
}

func (r sweepResult) busy() time.Duration { return r.Setup + r.Elapsed }

func progressOf(sweep *ida.Sweep, elapsed time.Duration) *sweepResult {
	progress := &sweepResult{End: sweep.Next, answer: answer{Count: sweep.Done.Count, Elapsed: elapsed}}
	if len(sweep.Chunks) > 0 {
		progress.End = sweep.Chunks[0].First
	}
	return progress
}

// sweep is the unit that searches below some roots.
func (w *Worker) sweep(ctx context.Context, input sweepInput, progress *atomic.Pointer[sweepResult]) (sweepResult, error) {
	received := time.Now()
	o, err := w.open(ctx, input.Problem)
	if err != nil {
		return sweepResult{}, err
	}
	if o.search == nil || o.Fingerprint != input.Fingerprint {
		return sweepResult{}, failure{unitMismatched, errors.New("this worker splits the board differently from the job; run one version of Taquin on all workers, and for the 24-puzzle give each 6 GB of memory, or none of them")}
	}
	earlier := progress.Load()
	if earlier.Elapsed > 0 {
		w.tell(ctx, "resuming a unit after %s nodes", text.Count(earlier.Generated))
	}
	sweep := &ida.Sweep{Bound: input.Bound, Next: max(earlier.End, input.Roots.First), End: input.Roots.End, Done: ida.Tally{Count: earlier.Count}}
	if o.search.Import(sweep) != nil {
		return sweepResult{}, failure{unitHopeless, fmt.Errorf("a search cannot hold the bound %d", input.Bound)}
	}

	setup, started := time.Since(received), time.Now().Add(-earlier.Elapsed)
	err = o.search.RunSweep(sweep, w.cores(), func(uint64) error { return ctx.Err() }, func() error {
		elapsed := time.Since(started)
		if elapsed >= input.Budget {
			sweep.End = sweep.Next
		}
		// A heartbeat carries no solution, so it must not pass a root that has one.
		if len(sweep.Done.Found) == 0 {
			progress.Store(progressOf(sweep, elapsed))
		}
		return ctx.Err()
	})
	if err != nil {
		return sweepResult{}, err
	}
	result := sweepResult{End: sweep.End, answer: answer{Moves: firstOf(sweep.Solutions()), Count: sweep.Total(), Elapsed: time.Since(started)}, Setup: setup}
	w.tell(ctx, "bound %d, %s from %d: %s nodes in %s", input.Bound, text.Plural(result.End-input.Roots.First, "root"),
		input.Roots.First, text.Count(result.Generated), text.Duration(result.Elapsed))
	return result, nil
}
