package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"taquin/internal/engine"
	"taquin/internal/invalid"
	"taquin/internal/machine/cache"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

// Worker does units of work, one at a time and each with all its threads.
type Worker struct {
	name    string
	threads int
	store   *pdb.Store
	solver  *search.Solver
	notify  func(string)

	// turn is held by the unit that runs, and guards the caches and lastRest.
	turn     sync.Mutex
	tables   *cache.Recent[string, *tableset.Loaded]
	searches *cache.Recent[string, *openSearch]
	lastRest time.Duration
	// unfit ends with the reason for which the worker must stop, which retire gives.
	unfit  context.Context
	retire context.CancelCauseFunc
}

// NewWorker returns a worker that keeps its tables in store, and tells notify of its units.
func NewWorker(store *pdb.Store, threads int, notify func(string)) *Worker {
	host, _ := os.Hostname() // a name without it still tells workers apart
	unfit, retire := context.WithCancelCause(context.Background())
	return &Worker{
		name: fmt.Sprintf("%d@%s", os.Getpid(), host), threads: threads, store: store, notify: notify,
		solver:   search.NewSolver(search.Config{Threads: threads, Tables: store, CancelLoads: true, Notify: notify}),
		tables:   &cache.Recent[string, *tableset.Loaded]{MaxValues: 4 * maxGoals, MaxBytes: 2 << 30},
		searches: newSearchCache(),
		unfit:    unfit, retire: retire,
	}
}

// Preload builds or loads tables before [Worker.Run], so that no unit waits for them.
func (w *Worker) Preload(ctx context.Context, goal puzzle.Board, partition string, kind pdb.Kind) error {
	set, err := newTableSet(goal, partition, kind)
	if err != nil {
		return invalid.Mark(err)
	}
	_, err = w.load(ctx, set)
	return err
}

// Run serves a client's queue until ctx ends, or the worker proves unfit for a job.
func (w *Worker) Run(ctx context.Context, c *Client) error {
	served := worker.New(c.temporal, c.Queue, worker.Options{
		Identity:                           w.name,
		MaxConcurrentActivityExecutionSize: 1,
		// An eager unit would jump the queue, which has the likeliest roots first.
		DisableEagerActivities: true,
		// A unit paces its own heartbeats. The SDK would hold them back for most of their timeout.
		MaxHeartbeatThrottleInterval: shortestBeat,
		// Workflows share the cores with a search.
		DeadlockDetectionTimeout: time.Minute,
		// This lets an interrupted unit hand its progress back.
		WorkerStopTimeout: 10 * time.Second,
		OnFatalError:      w.retire,
	})
	w.register(served, defaultLimits())
	if err := served.Start(); err != nil {
		return c.explain(err)
	}
	defer served.Stop()
	w.notify(fmt.Sprintf("worker %s serves the queue %s at %s", w.name, c.Queue, c.Address))
	select {
	case <-ctx.Done():
		return nil
	case <-w.unfit.Done():
		return context.Cause(w.unfit)
	}
}

// registry is the part of a Temporal worker that the SDK's test environment has too.
type registry interface {
	RegisterWorkflowWithOptions(any, workflow.RegisterOptions)
	RegisterActivityWithOptions(any, activity.RegisterOptions)
}

func (w *Worker) register(r registry, limit limits) {
	r.RegisterWorkflowWithOptions(limit.runJob, workflow.RegisterOptions{Name: jobWorkflow})
	r.RegisterWorkflowWithOptions(limit.runPage, workflow.RegisterOptions{Name: pageWorkflow})
	r.RegisterWorkflowWithOptions(limit.runSearch, workflow.RegisterOptions{Name: searchWorkflow})
	r.RegisterActivityWithOptions(asActivity(w, w.digest), activity.RegisterOptions{Name: digestActivity})
	r.RegisterActivityWithOptions(asActivity(w, w.batch), activity.RegisterOptions{Name: batchActivity})
	r.RegisterActivityWithOptions(asActivity(w, w.opening), activity.RegisterOptions{Name: openActivity})
	r.RegisterActivityWithOptions(asActivity(w, w.sweep), activity.RegisterOptions{Name: sweepActivity})
}

// asActivity gives a unit its turn and its heartbeat, and puts the worker's name on its error.
func asActivity[I, R any](w *Worker, unit func(context.Context, I, *atomic.Pointer[R]) (R, error)) func(context.Context, I) (R, error) {
	return func(ctx context.Context, input I) (R, error) {
		var progress atomic.Pointer[R]
		ctx, stop := startHeartbeat(ctx, &progress)
		defer stop()
		w.turn.Lock()
		defer w.turn.Unlock()
		result, err := unit(ctx, input, &progress)
		if err == nil {
			w.lastRest = 0
			return result, nil
		}
		return result, w.fail(ctx, err)
	}
}

// fail acts on a unit's error, and returns it as the workflow is to see it.
func (w *Worker) fail(ctx context.Context, err error) error {
	known, _ := errors.AsType[failure](err)
	kind := cmp.Or(known.kind, unitFailed)
	switch {
	case kind == unitMismatched:
		// Staying would take unit after unit from the workers that can do them.
		w.retire(fmt.Errorf("%s: %w", activity.GetInfo(ctx).WorkflowExecution.ID, err))
	case ctx.Err() != nil:
		kind, err = unitInterrupted, ctx.Err()
	default:
		w.tell(ctx, "%v", err)
		if kind != unitHopeless {
			w.rest(ctx)
		}
	}
	// The SDK does not log a benign error, and all that matters has been told.
	options := temporal.ApplicationErrorOptions{NonRetryable: kind == unitHopeless, Category: temporal.ApplicationErrorCategoryBenign}
	return temporal.NewApplicationErrorWithOptions(fmt.Sprintf("worker %s: %v", w.name, err), kind, options)
}

// rest holds a failure back, for longer with each one in a row. A worker that can do
// nothing would otherwise use up the attempts of every unit while the sound ones are busy.
func (w *Worker) rest(ctx context.Context) {
	longest := activity.GetInfo(ctx).HeartbeatTimeout
	w.lastRest = min(max(2*w.lastRest, longest/60), longest)
	select {
	case <-time.After(w.lastRest):
	case <-ctx.Done():
	}
}

func (w *Worker) tell(ctx context.Context, format string, args ...any) {
	w.notify(activity.GetInfo(ctx).WorkflowExecution.ID + ": " + fmt.Sprintf(format, args...))
}

// cores returns the threads that a unit may borrow beside its own.
func (w *Worker) cores() *engine.Cores { return engine.NewCores(w.threads - 1) }
