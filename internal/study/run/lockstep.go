package run

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"taquin/internal/heuristic"
)

// lockstepWidth is the most pieces of work whose questions share a call.
const lockstepWidth = 1024

// eachAsking is each for work that evaluates boards. A heuristic that takes batches is slow
// to call, so then many pieces of work run in turn on one thread, each until it needs a
// value, and one call answers them all.
func (r *runner) eachAsking(ctx context.Context, s *row, stage string, count int, work func(context.Context, int, *heuristic.Deferred) error) (err error) {
	if !s.spec.Batched() {
		return r.each(ctx, stage, count, func(ctx context.Context, i int) error { return work(ctx, i, s.evaluator()) })
	}
	var askers []*asker
	for next, done := 0, 0; done < count; {
		for ; next < count && len(askers) < lockstepWidth; next++ {
			a, i := &asker{memoSize: s.estimator.MemoSize()}, next
			a.resume, a.stop = iter.Pull(func(pause func(struct{}) bool) {
				a.pause = pause
				failure := work(ctx, i, &heuristic.Deferred{Estimator: a})
				err = cmp.Or(err, failure)
			})
			askers = append(askers, a)
		}
		askers = slices.DeleteFunc(askers, func(a *asker) bool {
			_, asks := a.resume()
			return !asks
		})
		done = next - len(askers)
		if r.Progress != nil {
			r.Progress(stage, done, count)
		}
		err = cmp.Or(err, ctx.Err())
		if err == nil {
			err = answer(s.estimator, askers)
		}
		if err != nil {
			for _, a := range askers {
				a.stop()
			}
			return err
		}
	}
	return nil
}

// asker is an estimator that pauses its work until its question is answered.
type asker struct {
	memoSize int
	pause    func(struct{}) bool
	resume   func() (struct{}, bool)
	stop     func()

	// The question is about tiles if they are set, and else about the children of parents.
	tiles   []uint8
	parents []heuristic.Parent
	values  []int
	memos   []byte
}

func (a *asker) MemoSize() int { return a.memoSize }

func (a *asker) Estimate(tiles []uint8, memo []byte) (int, error) {
	value := make([]int, 1)
	a.tiles, a.parents, a.values, a.memos = tiles, nil, value, memo
	err := a.wait()
	return value[0], err
}

func (a *asker) Children(parents []heuristic.Parent, values []int, memos []byte) error {
	count := 0
	for _, parent := range parents {
		count += len(parent.Targets)
	}
	a.tiles, a.parents, a.values, a.memos = nil, parents, values[:count], memos
	return a.wait()
}

func (a *asker) wait() error {
	if !a.pause(struct{}{}) {
		return context.Canceled
	}
	return nil
}

// answer settles the questions about whole boards in one call, and those about children in another.
func answer(estimator heuristic.Estimator, askers []*asker) error {
	size := estimator.MemoSize()
	for _, whole := range []bool{true, false} {
		group := slices.DeleteFunc(slices.Clone(askers), func(a *asker) bool { return (a.tiles != nil) != whole })
		var boards [][]uint8
		var parents []heuristic.Parent
		count := 0
		for _, a := range group {
			boards, parents, count = append(boards, a.tiles), append(parents, a.parents...), count+len(a.values)
		}
		values, memos := make([]int, count), make([]byte, count*size)
		var err error
		if whole {
			err = heuristic.EstimateAll(estimator, boards, values, memos)
		} else {
			err = estimator.Children(parents, values, memos)
		}
		if err != nil {
			return err
		}
		for _, a := range group {
			n := copy(a.values, values)
			copy(a.memos, memos[:n*size])
			values, memos = values[n:], memos[n*size:]
		}
	}
	return nil
}
