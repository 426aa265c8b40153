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

func newGauge(most int) gauge { return gauge{Workers: 2, Most: most} }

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
	seen := int(min((g.Busy-since.busy+span/2)/span, time.Duration(g.Most)))
	switch {
	case seen > g.Workers:
		g.Workers = min(seen, 2*g.Workers)
	case seen < g.Workers && since.backlog && g.Workers > 1:
		g.Workers--
	}
}
