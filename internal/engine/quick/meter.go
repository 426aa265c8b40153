package quick

import (
	"math"

	"taquin/internal/engine/quick/anytime"
)

// pollEvery is how many nodes are generated between looks at the budget.
const pollEvery = 1024

// meter holds the findings and the counts, and stops a search when a share of the budget is spent.
type meter struct {
	anytime.State
	budget anytime.Budget

	share    float64 // what budget.Spent last returned
	stopAt   float64
	stopped  bool
	nextPoll uint64
	maxNodes uint64 // where this part of the work stops, whatever its share
}

// allow lets searches run until a share of the budget is spent, or a total of nodes.
func (m *meter) allow(share float64, maxNodes uint64) {
	m.stopAt, m.maxNodes = share, maxNodes
	m.poll()
}

// count adds nodes, and reports whether the search may go on.
func (m *meter) count(expanded, generated int) bool {
	m.Expanded += uint64(expanded)
	m.Generated += uint64(generated)
	if m.Generated >= m.nextPoll {
		m.poll()
	}
	return !m.stopped
}

func (m *meter) poll() {
	m.share = m.budget.Spent(m.State)
	m.nextPoll = min(m.Generated+pollEvery, m.maxNodes)
	m.stopped = m.share >= m.stopAt || m.Generated >= m.maxNodes
}

const (
	// fullLevel is the effort of a depth that is searched at the whole width.
	fullLevel = 64
	// Within this Manhattan distance of the goal the score is so sure that the beam can narrow.
	taperDistance = 16
)

// throttle narrows a beam that would not reach the goal within the budget.
type throttle struct {
	meter *meter
	width int
	// effort adds up the depths searched in this run, of about expected.
	effort, expected int
	// The meter's readings when the run began.
	share    float64
	expanded uint64
}

func newThrottle(m *meter, width, expected int) throttle {
	return throttle{meter: m, width: width, expected: expected, share: m.share, expanded: m.Expanded}
}

// next returns the width of the next depth, which is worth some effort.
func (t *throttle) next(effort int) int {
	m, width := t.meter, t.width
	// A small part of the budget is too little to measure the rate by.
	used := m.share - t.share
	if used > 0.05 {
		left := max(t.expected-t.effort, 0) + t.expected/16 + 1
		affordable := (m.stopAt - m.share) / used * float64(m.Expanded-t.expanded) * fullLevel / float64(left)
		width = min(width, max(int(affordable), leastWidth))
	}
	t.effort += effort
	m.PeakWidth = max(m.PeakWidth, width)
	return max(width*effort/fullLevel, min(width, narrowEnd))
}

// narrowEnd is the width below which a beam does not taper.
const narrowEnd = 256

// Width is part of [fitted.Budget].
func (t *throttle) Width(distance int) int {
	distance = min(distance, taperDistance)
	return t.next(max(fullLevel*distance*distance/(taperDistance*taperDistance), 1))
}

// Spend is part of [fitted.Budget].
func (t *throttle) Spend(expanded, generated int) int {
	m := t.meter
	if !m.count(expanded, generated) || m.Generated >= m.maxNodes {
		return 0
	}
	return int(min((m.maxNodes-m.Generated)/3+1, math.MaxInt32))
}
