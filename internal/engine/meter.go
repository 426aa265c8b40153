package engine

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Limits end a search early; search.Limits explains them.
type Limits struct {
	Timeout   time.Duration
	MaxNodes  uint64
	MaxMemory int64
	MaxDepth  int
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

// IsLimit reports whether err is a [*LimitError].
func IsLimit(err error) bool {
	_, is := errors.AsType[*LimitError](err)
	return is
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
	// Watch, if set, is told of the nodes at each poll, from any thread.
	Watch func(generated uint64)
}

// Poll reports a cancelled context, or the limit or quota that so many nodes have
// reached. It is safe for concurrent use.
func (m *Meter) Poll(generated uint64) error {
	if m.Watch != nil {
		m.Watch(generated)
	}
	switch limits := &m.Limits; {
	case m.Context.Err() != nil:
		return m.Context.Err()
	case limits.MaxNodes > 0 && m.Spent+generated >= limits.MaxNodes:
		return Limitf("the limit of %d nodes was reached", limits.MaxNodes)
	case limits.Timeout > 0 && time.Since(m.Started) >= limits.Timeout:
		return Limitf("the time limit of %v was reached", limits.Timeout)
	case m.Quota > 0 && generated >= m.Quota:
		return ErrQuota
	}
	return nil
}
