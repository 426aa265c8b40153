package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"taquin/internal/dev/testutil"
	"taquin/internal/table/file"
	"taquin/internal/table/store"
	"taquin/pdb"
	"taquin/puzzle"
)

// slowDisk lets no table be read before its gate is closed.
type slowDisk struct {
	store.Backend
	gate  chan struct{}
	reads atomic.Int64
}

func (d *slowDisk) Open(name string, use func(file.Source) error) error {
	<-d.gate
	d.reads.Add(1)
	return d.Backend.Open(name, use)
}

// coldService has the recommended tables of 2x7 stored, and none in memory.
func coldService(t *testing.T) (solver *Solver, disk *slowDisk, goal puzzle.Board, tables int) {
	goal, disk = testutil.Goal(t, "last", 2, 7), &slowDisk{Backend: store.Folder(t.TempDir()), gate: make(chan struct{})}
	tables, err := pdb.Build(t.Context(), store.New(disk.Backend, 0, nil), pdb.Tables{Goal: goal, Partition: recommended(goal)})
	if err != nil {
		t.Fatal(err)
	}
	return NewSolver(Config{Tables: store.New(disk, 0, nil)}), disk, goal, tables
}

func solveWithin(t *testing.T, limit time.Duration, solver *Solver, board, goal puzzle.Board, options Options) (Result, error) {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	return solver.Solve(ctx, board, goal, options)
}

func TestALoadIsSharedAndOutlivesItsRequests(t *testing.T) {
	solver, disk, goal, tables := coldService(t)
	board := walked(goal, 100, rand.New(rand.NewPCG(1, 2)))
	// Named tables have no stand-in.
	if _, err := solveWithin(t, 20*time.Millisecond, solver, board, goal, Options{Partition: recommended(goal)}); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v before the tables were read", err)
	}
	var meanwhile Result
	for limit := 20 * time.Millisecond; !meanwhile.Optimal; limit *= 2 {
		var err error
		meanwhile, err = solveWithin(t, limit, solver, board, goal, Options{})
		if err != nil && !errors.Is(err, context.DeadlineExceeded) || limit > time.Minute {
			t.Fatalf("small tables do not answer within %v: %v", limit, err)
		}
	}
	close(disk.gate)
	after := mustSolve(t, solver, board, goal, Options{})
	if meanwhile.Partition == recommended(goal) || after.Partition != recommended(goal) || after.Cost != meanwhile.Cost || disk.reads.Load() != int64(tables) {
		t.Errorf("got %+v, then %+v, with %d reads of %d tables", meanwhile, after, disk.reads.Load(), tables)
	}
}

func TestASearchOnSmallTablesChangesToThoseThatCome(t *testing.T) {
	solver, disk, goal, _ := coldService(t)
	board := goal
	for rng := rand.New(rand.NewPCG(3, 4)); board.Blank() != 0; {
		board = puzzle.Random(goal, rng)
	}
	ctx := &receding{Context: t.Context()}
	opened := false
	options := Options{Heuristic: "pdb+gate", Supplied: []BatchHeuristic{{
		Name: "gate", Admissible: true,
		Estimate: func(_ context.Context, _ puzzle.Board, boards [][]uint8, values []float64) error {
			clear(values)
			if len(boards) > 0 && !opened {
				opened = true
				close(disk.gate)
				mustSolve(t, solver, goal, goal, Options{}) // it waits for the load
			}
			return nil
		},
	}}}
	r, err := solver.Solve(ctx, board, goal, options)
	if err != nil || !r.Optimal || r.Partition != recommended(goal) {
		t.Errorf("got %+v (%v)", r, err)
	}
}

// receding is a context whose deadline is always near, and never comes.
type receding struct{ context.Context }

func (*receding) Deadline() (time.Time, bool) { return time.Now().Add(40 * time.Millisecond), true }

func TestQuickAndFallbackAnswerAtADeadline(t *testing.T) {
	// A load that outlived the test would write in its folder while that is removed.
	solver := NewSolver(Config{Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()}), CancelLoads: true})
	for _, limit := range []time.Duration{-time.Second, 50 * time.Millisecond} {
		for status, options := range map[Status]Options{
			StatusSolved: {Algorithm: Quick, Limits: Limits{Timeout: time.Hour}},
			StatusLimit:  {Partition: "1..3", Fallback: true},
		} {
			board, goal := randomSquare(t, 5)
			r, err := solveWithin(t, limit, solver, board, goal, options)
			if err != nil || r.Status != status || r.Optimal {
				t.Fatalf("%+v within %v gave %+v (%v)", options, limit, r, err)
			}
			mustReach(t, board, goal, r.Moves)
		}
	}
}

func TestProgressCountsInTheUnitsOfItsScale(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	board, goal := antipode(t)
	var seen Progress
	options := Options{Rules: puzzle.Rules{Cost: "inverse"}, Partition: "1,2", Progress: func(p Progress) {
		seen = p
		cancel()
	}}
	r, err := rulesSolver(t).Solve(ctx, board, goal, options)
	if !errors.Is(err, context.Canceled) || seen.Scale != r.Scale || seen.Scale == 1 || seen.Bound < r.H0 || seen.Bound > r.LowerBound {
		t.Errorf("got %+v, then %+v (%v)", seen, r, err)
	}
}
