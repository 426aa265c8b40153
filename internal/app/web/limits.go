package web

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// Limits bound what requests can make the server spend. Each must be above 0.
type Limits struct {
	// Searches is how many requests may search or use tables at once.
	Searches int
	// Timeout is the longest that one request may search.
	Timeout time.Duration
	// Memory is the most bytes of nodes that one search may store.
	Memory int64
}

const (
	maxConnections = 512
	maxHeaderBytes = 32 << 10
	// maxBodyBytes holds a board and a goal of the largest size several times over.
	maxBodyBytes = 256 << 10
	// transferTime is how long a client may take to send a request or to accept an answer.
	transferTime = 15 * time.Second
	// queueTime is how long a request waits for its turn to search.
	queueTime = 2 * time.Second
	// tableTime is allowed on top of Limits.Timeout, whose clock stops while tables load.
	tableTime = 30 * time.Second
)

// takeSlot waits for a turn to search, which lasts until the answer is sent. It
// returns the context of the work.
func (s *Server) takeSlot(x *exchange) (context.Context, error) {
	waiting, stop := context.WithTimeout(x.ctx, queueTime)
	defer stop()
	if s.slots.Acquire(waiting, 1) != nil {
		message := fmt.Sprintf("the server is busy: it is at its limit of searches at once, %d; try again in a moment", s.config.Limits.Searches)
		return nil, &refusal{http.StatusServiceUnavailable, "busy", message}
	}
	ctx, cancel := context.WithTimeout(x.ctx, s.config.Limits.Timeout+tableTime)
	x.release = func() {
		cancel()
		s.slots.Release(1)
	}
	return ctx, nil
}

// timeout turns a request's seconds into a limit, which is at most the server's own.
func (l Limits) timeout(seconds float64) (time.Duration, error) {
	switch {
	case seconds < 0:
		return 0, invalidf("timeout: it cannot be negative")
	case seconds == 0 || seconds >= l.Timeout.Seconds():
		return l.Timeout, nil
	}
	return max(time.Duration(seconds*float64(time.Second)), 1), nil
}
