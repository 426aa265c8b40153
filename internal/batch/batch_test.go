package batch

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func numbers(count int) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for i := 0; i < count && yield(i, nil); i++ {
		}
	}
}

func same(_ context.Context, i int) (int, error) { return i, nil }

// inOrder returns an Emit that wants 0, 1, 2, … and counts them.
func inOrder(t *testing.T, count *int) func(int) error {
	return func(i int) error {
		if i != *count {
			t.Errorf("item %d came in place %d", i, *count)
		}
		*count++
		return nil
	}
}

func TestOrderAcrossTheRing(t *testing.T) {
	for _, workers := range []int{0, 1, 7} {
		emitted := 0
		work := func(_ context.Context, i int) (int, error) {
			if i%5 == 0 {
				runtime.Gosched()
			}
			return i, nil
		}
		err := Pipeline[int, int]{Workers: workers, Work: work, Emit: inOrder(t, &emitted)}.Run(t.Context(), numbers(3*window))
		if err != nil || emitted != 3*window {
			t.Errorf("%d workers emitted %d items, with error %v", workers, emitted, err)
		}
	}
}

func TestOthersRunOneWindowPastASlowItem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		emitted := 0
		work := func(_ context.Context, i int) (int, error) {
			started.Add(1)
			if i == 0 {
				time.Sleep(time.Hour)
				if started.Load() != window {
					t.Errorf("%d items began during the slow one, want %d", started.Load(), window)
				}
			}
			return i, nil
		}
		err := Pipeline[int, int]{Workers: 2, Work: work, Emit: inOrder(t, &emitted)}.Run(t.Context(), numbers(2*window))
		if err != nil || emitted != 2*window {
			t.Errorf("emitted %d items, with error %v", emitted, err)
		}
	})
}

func TestFlushing(t *testing.T) {
	// The source sends each burst only when it has the answers to the one before.
	converse := func(t *testing.T, bursts, size int) (flushes int, waited time.Duration) {
		emitted, flushed := 0, make(chan int, bursts*size)
		source := func(yield func(int, error) bool) {
			for i := range bursts * size {
				yield(i, nil)
				for (i+1)%size == 0 && <-flushed <= i {
				}
			}
		}
		flush := func() error { flushes++; flushed <- emitted; return nil }
		start := time.Now()
		if err := (Pipeline[int, int]{Workers: 2, Work: same, Emit: inOrder(t, &emitted), Flush: flush}).Run(t.Context(), source); err != nil {
			t.Fatal(err)
		}
		return flushes, time.Since(start)
	}
	synctest.Test(t, func(t *testing.T) {
		if flushes, waited := converse(t, 50, 1); flushes != 50 || waited != 0 {
			t.Errorf("single items: %d flushes and a wait of %v, want 50 and none", flushes, waited)
		}
		if flushes, waited := converse(t, 2, 5000); flushes > 500 || waited > 2*flushDelay {
			t.Errorf("two bursts: %d flushes and a wait of %v", flushes, waited)
		}
	})
}

func TestAnErrorComesAfterTheItemsBeforeIt(t *testing.T) {
	broken := errors.New("broken")
	failAt50 := func(_ context.Context, i int) (int, error) {
		if i == 50 {
			return 0, broken
		}
		return i, nil
	}
	endAt50 := func(yield func(int, error) bool) {
		numbers(50)(yield)
		yield(0, broken)
	}
	for name, run := range map[string]func(Pipeline[int, int]) error{
		"work":   func(p Pipeline[int, int]) error { p.Work = failAt50; return p.Run(t.Context(), numbers(1e9)) },
		"source": func(p Pipeline[int, int]) error { return p.Run(t.Context(), endAt50) },
	} {
		emitted, flushed := 0, 0
		err := run(Pipeline[int, int]{Workers: 4, Work: same, Emit: inOrder(t, &emitted), Flush: func() error { flushed = emitted; return nil }})
		if err != broken || flushed != 50 {
			t.Errorf("%s: flushed %d items, with error %v", name, flushed, err)
		}
	}
}

func TestOutputErrorsEndTheRun(t *testing.T) {
	full := errors.New("full")
	for _, p := range []Pipeline[int, int]{
		{Work: same, Emit: func(int) error { return full }},
		{Work: same, Emit: func(int) error { return nil }, Flush: func() error { return full }},
	} {
		if err := p.Run(t.Context(), numbers(1e9)); err != full {
			t.Errorf("got error %v", err)
		}
	}
}

func TestCancellingWaitsForWorkButNotForTheSource(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	blocked := func(yield func(int, error) bool) {
		yield(0, nil)
		<-t.Context().Done()
	}
	ended := false
	work := func(ctx context.Context, _ int) (int, error) {
		cancel()
		<-ctx.Done()
		ended = true
		return 0, ctx.Err()
	}
	if err := (Pipeline[int, int]{Workers: 2, Work: work}).Run(ctx, blocked); err != context.Canceled || !ended {
		t.Errorf("got error %v; work ended: %v", err, ended)
	}
}

func BenchmarkOverhead(b *testing.B) {
	p := Pipeline[int, int]{Workers: runtime.GOMAXPROCS(0), Work: same, Emit: func(int) error { return nil }}
	if err := p.Run(b.Context(), numbers(b.N)); err != nil {
		b.Fatal(err)
	}
}
