package cluster

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// The gauge feeds simulated workers from one queue, with units of 15 to 45 seconds.
func TestGaugeKeepsWorkersBusy(t *testing.T) {
	type unit struct {
		tell func(time.Time, time.Duration)
		end  time.Time
		busy time.Duration
	}
	for _, workers := range []int{1, 2, 10, 100, 500} {
		g, rng, start := gauge{Workers: 2, Most: defaultLimits().units}, rand.New(rand.NewPCG(1, 1)), time.Unix(0, 0)
		var queued, running []unit
		for now := start; now.Sub(start) < 30*time.Minute; running = running[1:] {
			for len(queued)+len(running) < g.window() {
				queued = append(queued, unit{tell: g.queue(now, true), busy: time.Duration(15+rng.IntN(31)) * time.Second})
			}
			for ; len(queued) > 0 && len(running) < workers; queued = queued[1:] {
				queued[0].end = now.Add(queued[0].busy)
				place, _ := slices.BinarySearchFunc(running, queued[0].end, func(u unit, end time.Time) int { return u.end.Compare(end) })
				running = slices.Insert(running, place, queued[0])
			}
			if now.Sub(start) > 10*time.Minute && (len(running) < workers || g.Workers > 2*workers) {
				t.Fatalf("after %v, %d of %d workers are busy, and the gauge says %d", now.Sub(start), len(running), workers, g.Workers)
			}
			now = running[0].end
			running[0].tell(now, running[0].busy)
		}
	}
}
