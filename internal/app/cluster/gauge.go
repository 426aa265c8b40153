package cluster

import "time"

// gauge measures how many workers serve a workflow: their busy time over the time
// that passed. So a search widens on an idle cluster, and stays narrow on a shared one.
type gauge struct {
	Workers int
	Busy    time.Duration
	// Most bounds the workers and the window.
	Most int
}

// window is how many units to keep queued or running. The spare ones find new workers.
func (g *gauge) window() int { return min(2*g.Workers+1, g.Most) }

// queue notes a unit that is queued, and returns what to tell of its end. With backlog, more work waits behind it.
func (g *gauge) queue(queued time.Time, backlog bool) (end func(now time.Time, busy time.Duration)) {
	before := g.Busy
	return func(now time.Time, busy time.Duration) {
		g.Busy += busy
		// Units that began earlier count whole, so a short span would overstate the workers.
		span := max(now.Sub(queued), busy, 1)
		seen := int(min((g.Busy-before+span/2)/span, time.Duration(g.Most)))
		switch {
		case seen > g.Workers:
			g.Workers = min(seen, 2*g.Workers)
		case seen < g.Workers && backlog && g.Workers > 1:
			g.Workers--
		}
	}
}
