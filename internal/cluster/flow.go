package cluster

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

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
func newFlow(ctx workflow.Context, settings Settings) (*flow, workflow.CancelFunc) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		// Only silence ends a unit, since one root or one build of tables may take hours.
		StartToCloseTimeout: 30 * 24 * time.Hour,
		HeartbeatTimeout:    settings.LostAfter,
		RetryPolicy:         &temporal.RetryPolicy{InitialInterval: settings.LostAfter / 60, MaximumInterval: settings.LostAfter},
	})
	ctx, cancel := workflow.WithCancel(ctx)
	return &flow{ctx: ctx, selector: workflow.NewSelector(ctx), gauge: gauge{Workers: 2}}, cancel
}

// timed is the result of a unit.
type timed interface{ busy() time.Duration }

// startUnit queues an activity. With backlog, more work waits behind it.
func startUnit[R timed](f *flow, activity string, input any, backlog bool, handle func(R)) {
	mark := f.gauge.mark(workflow.Now(f.ctx), backlog)
	await(f, &f.units, workflow.ExecuteActivity(f.ctx, activity, input), func(result R) {
		f.gauge.observe(mark, workflow.Now(f.ctx), result.busy())
		handle(result)
	})
}

func (f *flow) startChild(kind, name string, input any, handle func(outcome)) {
	parent := workflow.GetInfo(f.ctx)
	ctx := workflow.WithChildOptions(f.ctx, workflow.ChildWorkflowOptions{
		WorkflowID:          parent.WorkflowExecution.ID + "/" + name,
		WorkflowTaskTimeout: parent.WorkflowTaskTimeout,
	})
	await(f, &f.children, workflow.ExecuteChildWorkflow(ctx, kind, input), handle)
}

func await[R any](f *flow, running *int, future workflow.Future, handle func(R)) {
	*running++
	f.selector.AddFuture(future, func(workflow.Future) {
		*running--
		var result R
		if f.err = future.Get(f.ctx, &result); f.err == nil {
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

// gauge measures how many workers serve a workflow: their busy time over the time
// that passed. So a search widens on an idle cluster, and stays narrow on a shared one.
type gauge struct {
	Workers int
	Busy    time.Duration
}

// maxWindow keeps a workflow below Temporal's 2,000 pending activities.
const maxWindow = 1000

// window is how many units to keep queued or running. The spare ones find new workers.
func (g *gauge) window() int { return min(2*g.Workers+1, maxWindow) }

// gaugeMark is the moment at which a unit was queued.
type gaugeMark struct {
	at      time.Time
	busy    time.Duration
	backlog bool
}

func (g *gauge) mark(now time.Time, backlog bool) gaugeMark { return gaugeMark{now, g.Busy, backlog} }

func (g *gauge) observe(since gaugeMark, now time.Time, busy time.Duration) {
	g.Busy += busy
	// Units that began earlier count whole, so a short span would overstate the workers.
	span := max(now.Sub(since.at), busy, 1)
	seen := int(min((g.Busy-since.busy+span/2)/span, maxWindow))
	switch {
	case seen > g.Workers:
		g.Workers = min(seen, 2*g.Workers)
	case seen < g.Workers && since.backlog && g.Workers > 1:
		g.Workers--
	}
}
