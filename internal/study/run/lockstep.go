package run

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"taquin/internal/heuristic"
	"taquin/internal/study/findings"
	"taquin/puzzle"
)

// lockstepWidth is the most pieces of work whose questions share a call.
const lockstepWidth = 1024

// lockstep serves the heuristics that take batches, which are slow to call. Many pieces of
// work run in turn on one thread, each until it needs values, and one call answers them all.
type lockstep struct {
	calls []*call
	// running is nil between the rounds of work. A call then goes straight through, and is counted.
	running *piece
	direct  findings.Calls
}

// call gathers one heuristic's boards of this round, and has the values of the last.
type call struct {
	heuristic.Batch
	boards [][]uint8
	values []float64
}

// piece is work that can wait. Its pause returns false if no answer will come.
type piece struct {
	pause  func(struct{}) bool
	resume func() (struct{}, bool)
	stop   func()
}

// gather returns twins of some heuristics that wait for their round when the work of [runner.eachAsking] asks them.
func (l *lockstep) gather(batches []heuristic.Batch) (twins []heuristic.Batch) {
	for _, b := range batches {
		c := &call{Batch: b}
		b.Estimate = func(ctx context.Context, goal puzzle.Board, boards [][]uint8, values []float64) error {
			if l.running == nil {
				defer l.direct.Add(len(boards), time.Now())
				return c.Estimate(ctx, goal, boards, values)
			}
			first := len(c.boards)
			c.boards = append(c.boards, boards...)
			if !l.running.pause(struct{}{}) {
				return context.Canceled
			}
			copy(values, c.values[first:])
			return nil
		}
		l.calls, twins = append(l.calls, c), append(twins, b)
	}
	return twins
}

// eachAsking is each for work that asks a row's estimator.
func (r *runner) eachAsking(ctx context.Context, s *row, stage string, count int, work func(context.Context, int) error) (err error) {
	if !s.spec.Batched() {
		return r.each(ctx, r.Threads, stage, count, work)
	}
	var pieces []*piece
	for next := 0; err == nil && (next < count || len(pieces) > 0); {
		for ; next < count && len(pieces) < lockstepWidth; next++ {
			p, i := new(piece), next
			p.resume, p.stop = iter.Pull(func(pause func(struct{}) bool) {
				p.pause = pause
				failure := work(ctx, i)
				err = cmp.Or(err, failure)
			})
			pieces = append(pieces, p)
		}
		pieces = slices.DeleteFunc(pieces, func(p *piece) bool {
			s.running = p
			_, asks := p.resume()
			return !asks
		})
		r.Progress(stage, next-len(pieces), count)
		err = cmp.Or(err, ctx.Err())
		for _, c := range s.calls {
			if err == nil && len(c.boards) > 0 {
				c.values = make([]float64, len(c.boards))
				err = c.Estimate(ctx, r.Goal, c.boards, c.values)
				c.boards = nil
			}
		}
	}
	for _, p := range pieces {
		s.running = p
		p.stop()
	}
	s.running = nil
	return err
}
