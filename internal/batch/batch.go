// Package batch works on a stream of items in parallel and delivers the results
// in input order, in constant memory.
//
// Items pass through a ring, in which emitted <= started <= read always holds.
// The worker that finishes the oldest item emits it, with all that waited behind
// it, and the reader is woken only when its queue is half empty. So in a bulk
// run no goroutine is woken for a single item.
package batch

import (
	"context"
	"iter"
	"sync"
	"time"
)

const (
	// window is how many items may be under way, and so how far the other
	// workers can run ahead of a slow item.
	window = 1 << 14
	// readAhead is how many items may wait for a worker.
	readAhead = 256
	// flushDelay is the longest that an emitted result waits for a flush.
	flushDelay = 10 * time.Millisecond
)

// Pipeline says what happens to each item.
type Pipeline[In, Out any] struct {
	// Workers is the number of calls to Work at a time, at least 1.
	Workers int
	Work    func(context.Context, In) (Out, error)
	// Emit is given the results in input order.
	Emit func(Out) error
	// Flush, if set, follows Emit: at once for a source that waits for each answer,
	// otherwise within 10 ms, and at the end. Calls to the two never overlap.
	Flush func() error
}

type slot[In, Out any] struct {
	in   In
	out  Out
	err  error
	done bool
}

type run[In, Out any] struct {
	Pipeline[In, Out]
	cancel context.CancelFunc

	mu                     sync.Mutex
	hasRoom, hasWork       sync.Cond
	ring                   []*slot[In, Out]
	read, started, emitted int
	inputEnded, stopped    bool
	inputErr, err          error

	unflushed bool
	// streaming is set when the source sends an item without waiting for the last answer.
	streaming bool
	timer     *time.Timer
}

// Run passes every item through the pipeline. An error from the source or from
// Work ends the run once the items before it are emitted. Run waits for all calls
// to Work, but not for a source that is blocked when the run ends early.
func (p Pipeline[In, Out]) Run(ctx context.Context, source iter.Seq2[In, error]) error {
	workCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &run[In, Out]{Pipeline: p, cancel: cancel, ring: make([]*slot[In, Out], window)}
	r.hasRoom.L, r.hasWork.L = &r.mu, &r.mu
	r.timer = time.AfterFunc(flushDelay, func() { r.locked(r.flush) })
	defer r.timer.Stop()
	defer context.AfterFunc(ctx, func() { r.locked(func() { r.stop(ctx.Err()) }) })()

	go r.feed(source)
	var workers sync.WaitGroup
	for range max(p.Workers, 1) {
		workers.Go(func() { r.work(workCtx) })
	}
	workers.Wait()

	r.mu.Lock()
	defer r.mu.Unlock()
	r.flush()
	r.stop(r.inputErr)
	return r.err
}

func (r *run[In, Out]) locked(action func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	action()
}

func (r *run[In, Out]) feed(source iter.Seq2[In, error]) {
	var inputErr error
	for item, err := range source {
		inputErr = err
		if err != nil || !r.add(item) {
			break
		}
	}
	r.locked(func() {
		r.inputEnded, r.inputErr = true, inputErr
		r.hasWork.Broadcast()
	})
}

func (r *run[In, Out]) add(item In) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for !r.stopped && (r.read-r.started >= readAhead || r.read-r.emitted >= window) {
		r.hasRoom.Wait()
	}
	if r.stopped {
		return false
	}
	r.streaming = r.streaming || r.unflushed || r.read > r.emitted
	r.ring[r.read%window] = &slot[In, Out]{in: item}
	r.read++
	r.hasWork.Signal()
	return true
}

func (r *run[In, Out]) work(ctx context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for {
		if r.read-r.started <= readAhead/2 {
			r.hasRoom.Signal()
		}
		for r.started == r.read && !r.inputEnded && !r.stopped {
			r.hasWork.Wait()
		}
		if r.stopped || r.started == r.read {
			return
		}
		s := r.ring[r.started%window]
		r.started++
		r.mu.Unlock()
		s.out, s.err = r.Work(ctx, s.in)
		r.mu.Lock()
		s.done = true
		r.emitReady()
	}
}

func (r *run[In, Out]) emitReady() {
	for !r.stopped && r.emitted < r.read && r.ring[r.emitted%window].done {
		s := r.ring[r.emitted%window]
		r.ring[r.emitted%window] = nil
		r.emitted++
		if s.err == nil {
			s.err = r.Emit(s.out)
		}
		if !r.unflushed {
			r.unflushed = true
			r.timer.Reset(flushDelay)
		}
		if s.err != nil {
			r.stop(s.err)
		}
	}
	if r.emitted == r.read && !r.streaming {
		r.flush()
	}
}

func (r *run[In, Out]) flush() {
	if !r.unflushed {
		return
	}
	r.unflushed, r.streaming = false, r.read > r.emitted
	if r.Flush == nil {
		return
	}
	if err := r.Flush(); err != nil {
		r.stop(err)
	}
}

// stop ends the run. The first call decides its error.
func (r *run[In, Out]) stop(err error) {
	if r.stopped {
		return
	}
	r.stopped, r.err = true, err
	r.cancel()
	r.hasRoom.Broadcast()
	r.hasWork.Broadcast()
}
