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

// pulse sends a unit's heartbeats, even while it loads tables. Each carries the
// progress saved last, which at first is that of an earlier attempt.
type pulse struct {
	interval time.Duration

	mutex   sync.Mutex
	saved   json.RawMessage
	savedAt time.Time
}

// startPulse also returns a context that ends when the worker stops, and the function that ends the pulse.
func startPulse(ctx context.Context) (context.Context, *pulse, func()) {
	p := &pulse{interval: min(max(activity.GetInfo(ctx).HeartbeatTimeout/10, shortestBeat), longestBeat), savedAt: time.Now()}
	if activity.GetHeartbeatDetails(ctx, &p.saved) != nil {
		p.saved = nil // the unit begins anew
	}
	unitCtx, cancel := context.WithCancel(ctx)
	var beating sync.WaitGroup
	beating.Go(func() {
		defer cancel()
		ticker := time.NewTicker(p.interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				p.mutex.Lock()
				saved := p.saved
				p.mutex.Unlock()
				activity.RecordHeartbeat(ctx, saved)
			case <-activity.GetWorkerStopChannel(ctx):
				return
			case <-unitCtx.Done():
				return
			}
		}
	})
	return unitCtx, p, func() { cancel(); beating.Wait() }
}

// resume reads the progress of an earlier attempt, and reports whether there is any.
func resume[T any](p *pulse) (progress T, resumed bool) {
	var earlier *T
	if json.Unmarshal(p.saved, &earlier) != nil || earlier == nil {
		return progress, false
	}
	return *earlier, true
}

// due reports whether it is time to save. Only the unit's own goroutine may call it, and save.
func (p *pulse) due() bool { return time.Since(p.savedAt) >= p.interval/2 }

func (p *pulse) save(progress any) error {
	text, err := json.Marshal(progress)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.saved, p.savedAt = text, time.Now()
	return err
}
