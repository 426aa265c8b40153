package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine/ida"
	"taquin/puzzle"
)

// forest stands in for the workers of a split search. Its units end in any order,
// fail, and hand roots back, and it notes each breach of the search's invariant.
type forest struct {
	t       *testing.T
	weights []uint32
	total   uint64
	// A solution of this length lies below this root, and longer ones below all.
	length, root int

	mutex    sync.Mutex
	rng      *rand.Rand
	bound    int
	searched []bool
}

func newForest(t *testing.T, seed uint64) *forest {
	rng := rand.New(rand.NewPCG(seed, 0))
	f := &forest{t: t, rng: rng, bound: 10, length: 14, weights: make([]uint32, 1+rng.IntN(1<<(2+2*(seed%8))))}
	for i := range f.weights {
		f.weights[i] = 1 << rng.IntN(20)
		f.total += uint64(f.weights[i])
	}
	f.root, f.searched = rng.IntN(len(f.weights)), make([]bool, len(f.weights))
	return f
}

func (f *forest) open(context.Context, problem) (opening, error) {
	return opening{answer: answer{H0: 8, Bound: 10, Count: ida.Count{Generated: 1000}, Elapsed: time.Minute}, Cuts: cutsOf(f.weights)}, nil
}

func (f *forest) sweep(ctx context.Context, input sweepInput) (sweepResult, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if activity.GetInfo(ctx).Attempt < 3 && f.rng.IntN(10) == 0 {
		return sweepResult{}, errors.New("the worker is lost")
	}
	if input.Bound != f.bound {
		if input.Bound != f.bound+2 || slices.Contains(f.searched, false) {
			f.t.Errorf("a unit of bound %d runs while %d is unfinished", input.Bound, f.bound)
		}
		f.bound = input.Bound
		clear(f.searched)
	}
	first := input.Roots.First
	result := sweepResult{End: input.Roots.End}
	if f.rng.IntN(3) == 0 {
		result.End = first + 1 + f.rng.IntN(result.End-first)
	}
	for root := first; root < result.End; root++ {
		if f.searched[root] {
			f.t.Errorf("root %d is searched twice under bound %d", root, f.bound)
		}
		f.searched[root] = true
		result.Generated += uint64(f.weights[root])
		if input.Bound > f.length || input.Bound == f.length && root == f.root {
			result.Moves = make(puzzle.Path, input.Bound)
		}
	}
	// An iteration takes about a minute.
	result.Elapsed = scale(time.Duration(1+f.rng.IntN(120))*time.Second, result.Generated, f.total)
	return result, nil
}

// runHistory runs a split search until it ends, or asks for a fresh history.
func (f *forest) runHistory(state *searchState) (result outcome, ended bool) {
	env, limit, events := newEnvironment(), testLimits(), 0
	env.RegisterWorkflowWithOptions(limit.runSearch, workflow.RegisterOptions{Name: searchWorkflow})
	env.RegisterActivityWithOptions(f.open, activity.RegisterOptions{Name: openActivity})
	env.RegisterActivityWithOptions(f.sweep, activity.RegisterOptions{Name: sweepActivity})
	env.SetOnActivityCompletedListener(func(*activity.Info, converter.EncodedValue, error) {
		events += 7
		env.SetCurrentHistoryLength(events)
	})
	env.ExecuteWorkflow(searchWorkflow, *state)
	if next, continued := errors.AsType[*workflow.ContinueAsNewError](env.GetWorkflowError()); continued {
		*state = searchState{}
		if err := newConverter().FromPayloads(next.Input, state); err != nil {
			f.t.Fatal(err)
		}
		return result, false
	}
	if err := env.GetWorkflowResult(&result); err != nil {
		f.t.Fatal(err)
	}
	return result, true
}

func TestBoundRisesOnlyWhenAllRootsAreSearched(t *testing.T) {
	d := submissionOf(t, hardBoard, Settings{Unit: 30 * time.Second})
	problem := problem{d.manifest.Settings, d.manifest.Tables[0], task{Board: d.pages[0].Entries[0].Board}}
	continued := 0
	for seed := range testutil.Sample[uint64](5, 8) {
		f, state := newForest(t, seed), searchState{Problem: problem}
		result, ended := f.runHistory(&state)
		for ; !ended; continued++ {
			result, ended = f.runHistory(&state)
		}
		if a := result.Answers[0]; len(a.Moves) != f.length || a.Bound != f.length {
			t.Errorf("seed %d: got %d moves under bound %d, want %d", seed, len(a.Moves), a.Bound, f.length)
		}
	}
	if continued == 0 {
		t.Error("no search went on in a fresh history")
	}
}
