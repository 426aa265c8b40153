package batch

import (
	"context"
	"errors"
	"iter"
)

// Map does the work of the numbers below count in parallel, and gives the results
// to take in order, until that wants no more.
func Map[T any](ctx context.Context, workers, count int, work func(context.Context, int) (T, error), take func(T) (more bool)) error {
	enough := errors.New("enough")
	emit := func(result T) error {
		if !take(result) {
			return enough
		}
		return nil
	}
	numbers := func(yield func(int, error) bool) {
		for i := range count {
			if !yield(i, nil) {
				return
			}
		}
	}
	unlessEnded := func(ctx context.Context, i int) (none T, err error) {
		if err := ctx.Err(); err != nil {
			return none, err
		}
		return work(ctx, i)
	}
	err := Pipeline[int, T]{Workers: min(workers, count), Work: unlessEnded, Emit: emit}.Run(ctx, numbers)
	if err == enough {
		return nil
	}
	return err
}

// Each is [Map] for work that has no result.
func Each(ctx context.Context, workers, count int, work func(context.Context, int) error) error {
	withResult := func(ctx context.Context, i int) (struct{}, error) { return struct{}{}, work(ctx, i) }
	return Map(ctx, workers, count, withResult, func(struct{}) bool { return true })
}

// Read gives each item of a source to take. Unlike a loop, it heeds the context while the source is silent.
func Read[T any](ctx context.Context, source iter.Seq2[T, error], take func(T) error) error {
	same := func(_ context.Context, item T) (T, error) { return item, nil }
	return Pipeline[T, T]{Work: same, Emit: take}.Run(ctx, source)
}
