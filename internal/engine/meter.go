package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"taquin/internal/engine/nodestore"
)

// Limits end a search early, with [StatusLimit]. Zero means no limit, except as noted.
type Limits struct {
	// Timeout does not count the time spent loading or building tables.
	Timeout time.Duration
	// MaxNodes bounds the nodes generated.
	MaxNodes uint64
	// MaxMemory bounds the bytes of stored nodes, not those of the tables. By
	// default the searches that run at once share half of the free memory.
	MaxMemory int64
	// MaxDepth bounds the length of a solution, or under other rules its cost. DFS always has a bound.
	MaxDepth int
}

// LimitError ends a search that has reached a limit. Its text is for the user.
type LimitError struct{ message string }

func (e *LimitError) Error() string { return e.message }

// Limitf returns a [*LimitError].
func Limitf(format string, args ...any) error {
	return &LimitError{fmt.Sprintf(format, args...)}
}

// DepthLimit returns the error of a search that has tried everything within a depth.
func DepthLimit(depth int) error {
	return Limitf("no solution lies within the depth limit of %d moves", depth)
}

// UnfinishedList words a limit that was reached after the optimum had been found.
func UnfinishedList(limit error) error {
	return Limitf("%v before all optimal solutions were listed", limit)
}

// ListCut says that a list of solutions has reached its cap.
func ListCut(at int) string {
	return fmt.Sprintf("the list is cut at %d; there are more optimal solutions", at)
}

// IsLimit reports whether err is a [*LimitError], or that of a store of nodes that is full.
func IsLimit(err error) bool {
	_, isLimit := errors.AsType[*LimitError](err)
	_, isFull := errors.AsType[*nodestore.Exhausted](err)
	return isLimit || isFull
}

// ErrQuota ends a search that has used up the work that its caller allotted.
var ErrQuota = errors.New("the search has used up its quota")

// PollEvery is how many nodes an algorithm may generate between calls of [Meter.Poll].
const PollEvery = 4096

// Meter holds a search to its limits.
type Meter struct {
	Context context.Context
	Limits  Limits
	// Started is when the clock of Limits.Timeout began.
	Started time.Time
	// Spent is the nodes that count towards Limits.MaxNodes beside the search's own.
	Spent uint64
	// Quota, if above 0, is the number of nodes at which Poll gives [ErrQuota].
	Quota uint64
	// Watch, if set, is told of the nodes at each poll, from any thread. If it returns true, the quota is used up.
	Watch func(generated uint64) bool
	// Repeated is the nodes that a checkpoint has counted already. Neither they nor their time count towards a limit.
	Repeated uint64

	caughtUp sync.Once
	grace    time.Duration
}

// Fresh returns how many of a search's nodes are not repeated.
func (m *Meter) Fresh(generated uint64) uint64 { return generated - min(generated, m.Repeated) }

// Poll reports a cancelled context, or the limit or quota that so many nodes have
// reached. It is safe for concurrent use.
func (m *Meter) Poll(generated uint64) error {
	if m.Repeated > 0 {
		if generated <= m.Repeated {
			return m.Context.Err()
		}
		m.caughtUp.Do(func() { m.grace = time.Since(m.Started) })
	}
	fresh, limits := m.Fresh(generated), &m.Limits
	outdated := m.Watch != nil && m.Watch(fresh)
	switch {
	case m.Context.Err() != nil:
		return m.Context.Err()
	case limits.MaxNodes > 0 && m.Spent+fresh >= limits.MaxNodes:
		return Limitf("the limit of %d nodes was reached", limits.MaxNodes)
	case limits.Timeout > 0 && time.Since(m.Started)-m.grace >= limits.Timeout:
		return Limitf("the time limit of %v was reached", limits.Timeout)
	case outdated, m.Quota > 0 && fresh >= m.Quota:
		return ErrQuota
	}
	return nil
}

// OffClock does work whose time does not count, such as loading tables. No thread may poll meanwhile.
func (m *Meter) OffClock(work func()) {
	began := time.Now()
	work()
	m.Started = m.Started.Add(time.Since(began))
}
