package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"

	"taquin/internal/app/api"
)

// Nothing shows beforehand how long a search will take. So a request that finds every full
// turn taken gets a brief one. If that is not enough, it waits for a full turn and starts again.
const (
	briefTime = 250 * time.Millisecond
	// tableTime is allowed on top of Limits.Timeout, whose clock stops while tables load.
	tableTime = 30 * time.Second
)

// turns has a number of turns of one length.
type turns struct {
	*semaphore.Weighted
	length time.Duration
}

// attempt is one run of a request. It is an api.Client.
type attempt struct {
	server *Server
	x      *exchange
	// queue ends when the request has waited long enough.
	queue      context.Context
	mayBeBrief bool

	// turn ends with the turn, once there is one.
	turn  context.Context
	brief bool
	// held are the lines of a brief turn, which are sent only if it is enough.
	held    []any
	release func()
}

// answerInTurn sends a request's answer, or returns why there is none.
func (s *Server) answerInTurn(x *exchange, route string, body []byte) error {
	queue, stop := context.WithTimeout(x.ctx, s.queueTime)
	defer stop()
	first := attempt{server: s, x: x, queue: queue, mayBeBrief: true}
	err := first.run(route, body)
	if !first.brief || !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	second := attempt{server: s, x: x, queue: queue}
	return second.run(route, body)
}

func (a *attempt) run(route string, body []byte) error {
	a.release = func() {}
	defer func() { a.release() }()
	last, err := a.server.service.Answer(a, route, body)
	if err != nil {
		return err
	}
	// A quick answer comes at any deadline, but the request has asked for more time.
	if a.brief && a.turn.Err() != nil {
		return a.turn.Err()
	}
	for _, line := range append(a.held, last) {
		a.x.send(line)
	}
	return nil
}

// Admit takes a turn, which lasts until the answer is sent.
func (a *attempt) Admit() (context.Context, error) {
	kind := a.server.full
	if !kind.TryAcquire(1) {
		if a.mayBeBrief {
			kind = a.server.brief
		}
		if kind.Acquire(a.queue, 1) != nil {
			message := fmt.Sprintf("the server is busy: it is at its limit of long searches at once, %d; try again in a moment", a.server.config.Limits.Searches)
			return nil, &api.Refusal{Status: statusBusy, Message: message}
		}
		a.brief = a.mayBeBrief
	}
	ctx, cancel := context.WithTimeout(a.x.ctx, kind.length)
	a.turn = ctx
	a.release = func() {
		cancel()
		kind.Release(1)
	}
	return ctx, nil
}

func (a *attempt) Stream() func(line any) {
	a.x.w.Header().Set("Content-Type", "application/x-ndjson")
	if a.brief {
		return func(line any) { a.held = append(a.held, line) }
	}
	return a.x.send
}
