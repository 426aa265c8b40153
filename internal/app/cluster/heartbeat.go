package cluster

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/activity"
)

// The least and most time between heartbeats, in whose answer a cancellation arrives.
const shortestBeat, longestBeat = 100 * time.Millisecond, 2 * time.Second

// startHeartbeat sends a unit's signs of life, even while it loads tables. Each carries the progress
// stored last, which at first is that of an earlier attempt. The context ends when the worker stops.
func startHeartbeat[R any](ctx context.Context, progress *atomic.Pointer[R]) (unitCtx context.Context, stop func()) {
	earlier := new(R)
	if activity.GetHeartbeatDetails(ctx, earlier) != nil {
		earlier = new(R) // the unit begins anew
	}
	progress.Store(earlier)
	unitCtx, cancel := context.WithCancel(ctx)
	var beating sync.WaitGroup
	beating.Go(func() {
		defer cancel()
		for ticks := time.Tick(min(max(activity.GetInfo(ctx).HeartbeatTimeout/10, shortestBeat), longestBeat)); ; {
			select {
			case <-ticks:
				activity.RecordHeartbeat(ctx, progress.Load())
			case <-activity.GetWorkerStopChannel(ctx):
				return
			case <-unitCtx.Done():
				return
			}
		}
	})
	return unitCtx, func() { cancel(); beating.Wait() }
}
