package cluster

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
)

// The least and most time between heartbeats, in whose answer a cancellation arrives.
const shortestBeat, longestBeat = 100 * time.Millisecond, 2 * time.Second

// heartbeat sends a unit's signs of life, even while it loads tables. Each carries the
// progress saved last, which at first is that of an earlier attempt.
type heartbeat struct {
	interval time.Duration

	mutex   sync.Mutex
	saved   json.RawMessage
	savedAt time.Time
}

// startHeartbeat also returns a context that ends when the worker stops, and the function that ends the beats.
func startHeartbeat(ctx context.Context) (context.Context, *heartbeat, func()) {
	beat := &heartbeat{interval: min(max(activity.GetInfo(ctx).HeartbeatTimeout/10, shortestBeat), longestBeat), savedAt: time.Now()}
	if activity.GetHeartbeatDetails(ctx, &beat.saved) != nil {
		beat.saved = nil // the unit begins anew
	}
	unitCtx, cancel := context.WithCancel(ctx)
	var beating sync.WaitGroup
	beating.Go(func() {
		defer cancel()
		ticker := time.NewTicker(beat.interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				beat.mutex.Lock()
				saved := beat.saved
				beat.mutex.Unlock()
				activity.RecordHeartbeat(ctx, saved)
			case <-activity.GetWorkerStopChannel(ctx):
				return
			case <-unitCtx.Done():
				return
			}
		}
	})
	return unitCtx, beat, func() { cancel(); beating.Wait() }
}

// resume reads the progress of an earlier attempt, and reports whether there is any.
func resume[T any](beat *heartbeat) (progress T, resumed bool) {
	var earlier *T
	if json.Unmarshal(beat.saved, &earlier) != nil || earlier == nil {
		return progress, false
	}
	return *earlier, true
}

// due reports whether it is time to save. Only the unit's own goroutine may call it, and save.
func (beat *heartbeat) due() bool { return time.Since(beat.savedAt) >= beat.interval/2 }

func (beat *heartbeat) save(progress any) error {
	text, err := json.Marshal(progress)
	beat.mutex.Lock()
	defer beat.mutex.Unlock()
	beat.saved, beat.savedAt = text, time.Now()
	return err
}
