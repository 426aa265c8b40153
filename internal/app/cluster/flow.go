package cluster

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// limits keep a workflow well within Temporal's 2,000 pending activities, 51,200 events and 50 MB.
type limits struct {
	units int
	// At these a split search goes on in a fresh history. That drains its units, so
	// it comes later than the server suggests.
	events, bytes int
}

func defaultLimits() limits { return limits{units: 1000, events: 20_000, bytes: 20 << 20} }

// flow is what the three workflows share: it counts their units and children, and
// runs the handler of each as it ends.
type flow struct {
	ctx      workflow.Context
	selector workflow.Selector
	gauge    gauge

	units, children int // that have not ended
	err             error
}

// newFlow also returns the function that cancels whatever still runs.
func (limit limits) newFlow(ctx workflow.Context, settings Settings) (*flow, workflow.CancelFunc) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		// Only silence ends a unit, since one root or one build of tables may take hours.
		StartToCloseTimeout: 30 * 24 * time.Hour,
		HeartbeatTimeout:    settings.LostAfter,
		RetryPolicy:         &temporal.RetryPolicy{InitialInterval: settings.LostAfter / 60, MaximumInterval: settings.LostAfter, MaximumAttempts: maxAttempts},
	})
	ctx, cancel := workflow.WithCancel(ctx)
	return &flow{ctx: ctx, selector: workflow.NewSelector(ctx), gauge: gauge{Workers: 2, Most: limit.units}}, cancel
}

// timed is the result of a unit.
type timed interface{ busy() time.Duration }

// startUnit queues an activity. With backlog, more work waits behind it. If all its
// attempts fail, giveUp gets the last one's failure.
func startUnit[R timed](f *flow, activity string, input any, backlog bool, handle func(R), giveUp func(failure)) {
	end := f.gauge.queue(workflow.Now(f.ctx), backlog)
	await(f, &f.units, workflow.ExecuteActivity(f.ctx, activity, input), func(result R) {
		end(workflow.Now(f.ctx), result.busy())
		handle(result)
	}, func(err error) {
		switch failureOf(err).kind {
		case unitInterrupted:
			startUnit(f, activity, input, backlog, handle, giveUp)
		case unitHopeless:
			f.err = err
		default:
			giveUp(failureOf(err))
		}
	})
}

// execute runs an activity, and waits for its result.
func (f *flow) execute(activity string, input, result any) error {
	for {
		err := workflow.ExecuteActivity(f.ctx, activity, input).Get(f.ctx, result)
		if failureOf(err).kind != unitInterrupted {
			return err
		}
	}
}

func (f *flow) startChild(kind, name string, input any, handle func(outcome)) {
	parent := workflow.GetInfo(f.ctx)
	ctx := workflow.WithChildOptions(f.ctx, workflow.ChildWorkflowOptions{
		WorkflowID:          parent.WorkflowExecution.ID + "/" + name,
		WorkflowTaskTimeout: parent.WorkflowTaskTimeout,
	})
	await(f, &f.children, workflow.ExecuteChildWorkflow(ctx, kind, input), handle, func(err error) { f.err = err })
}

func await[R any](f *flow, running *int, future workflow.Future, handle func(R), fail func(error)) {
	*running++
	f.selector.AddFuture(future, func(workflow.Future) {
		*running--
		var result R
		if err := future.Get(f.ctx, &result); err != nil {
			fail(err)
		} else {
			handle(result)
		}
	})
}

// step handles the next unit or child to end. It reports false if none runs, or one has failed.
func (f *flow) step() bool {
	if f.err != nil || f.units+f.children == 0 {
		return false
	}
	f.selector.Select(f.ctx)
	return f.err == nil
}

func (f *flow) publish(p progress) {
	if err := workflow.UpsertMemo(f.ctx, map[string]any{progressMemo: p}); err != nil {
		f.err = err
	}
}
