package quick

// pollEvery is how many nodes are generated between looks at the budget.
const pollEvery = 1024

// meter counts nodes, and stops a search when a share of the budget is spent.
type meter struct {
	generated, expanded uint64
	peak                int // the widest beam so far

	spent    func() float64
	share    float64 // what spent last returned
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

// expand counts one expansion, and reports whether the search may go on.
func (m *meter) expand(children int) bool {
	m.expanded++
	m.generated += uint64(children)
	if m.generated >= m.nextPoll {
		m.poll()
	}
	return !m.stopped
}

func (m *meter) poll() {
	m.share = m.spent()
	m.nextPoll = min(m.generated+pollEvery, m.maxNodes)
	m.stopped = m.share >= m.stopAt || m.generated >= m.maxNodes
}

// throttle narrows a beam that would not reach the goal within the budget.
type throttle struct {
	meter *meter
	width int
	// levels counts the depths searched in this run, of about expected.
	levels, expected int
	// The meter's readings when the run began.
	share    float64
	expanded uint64
}

func newThrottle(m *meter, width, expected int) throttle {
	return throttle{meter: m, width: width, expected: expected, share: m.share, expanded: m.expanded}
}

// next returns the width of the next depth.
func (t *throttle) next() int {
	t.levels++
	m, width := t.meter, t.width
	// A small part of the budget is too little to measure the rate by.
	if used := m.share - t.share; used > 0.05 {
		levelsLeft := max(t.expected-t.levels, 0) + t.expected/16 + 1
		affordable := (1 - m.share) / used * float64(m.expanded-t.expanded) / float64(levelsLeft)
		width = min(width, max(int(affordable), leastWidth))
	}
	m.peak = max(m.peak, width)
	return width
}
