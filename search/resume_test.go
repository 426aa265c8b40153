package search

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"taquin/internal/dev/testutil"
	"taquin/pdb"
	"taquin/puzzle"
)

func TestCheckpoints(t *testing.T) {
	solver, goal := NewSolver(Config{Tables: testTables}), testutil.Goal(t, "last", 4, 4)
	// Weak tables make the search outlast its opening.
	board, path := puzzle.Random(goal, rand.New(rand.NewPCG(21, 23))), filepath.Join(t.TempDir(), "run.ckpt")
	options := Options{Partition: "1", Checkpoint: path, NoPruning: true}
	if !testutil.All() {
		solver.openingNodes, options.Partition = 5000, "1..3/4..6/7..9/10..12/13..15"
	}
	whole := mustSolve(t, solver, board, goal, options)

	half := options
	half.Limits.MaxNodes = whole.Generated * 3 / 4
	if r := mustSolve(t, solver, board, goal, half); r.Status != StatusLimit {
		t.Fatalf("got %+v", r)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}

	refused := func(cause string, text []byte, board puzzle.Board, options Options) {
		t.Helper()
		if err := os.WriteFile(path, text, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := solver.Solve(t.Context(), board, goal, options); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want an error that says %q", err, cause)
		}
		if kept, _ := os.ReadFile(path); !bytes.Equal(kept, text) {
			t.Errorf("the file was changed after %q", cause)
		}
	}
	flipped := bytes.Clone(saved)
	flipped[len(flipped)/2] ^= 1
	other, _ := hardBoard(t)
	refused("damaged", flipped, board, options)
	refused("damaged", saved[:len(saved)-1], board, options)
	refused("not a checkpoint", nil, board, options)
	refused("newer", bytes.Replace(saved, []byte("checkpoint 2"), []byte("checkpoint 3"), 1), board, options)
	refused("of the board", saved, other, options)
	refused("other options", saved, board, Options{Partition: options.Partition, Checkpoint: path, NoPruning: true, NoMirror: true})

	resume := func(text []byte, options Options) Result {
		t.Helper()
		if err := os.WriteFile(path, text, 0o644); err != nil {
			t.Fatal(err)
		}
		return mustSolve(t, solver, board, goal, options)
	}
	// This limit is too low for a search that starts again.
	resumed, last := resume(saved, half), len(whole.Iterations)-1
	if !resumed.Optimal || len(resumed.Moves) != len(whole.Moves) || !reflect.DeepEqual(resumed.Iterations[:last], whole.Iterations[:last]) {
		t.Errorf("got %+v, want %+v", resumed, whole)
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("the checkpoint outlives the search")
	}

	if !testutil.All() {
		return
	}
	// This file was written in format 1, at bound 53, which every later release must keep.
	released, err := os.ReadFile(filepath.Join("testdata", "format1.ckpt"))
	if err != nil {
		t.Fatal(err)
	}
	half.Limits.MaxNodes = 1000
	if r := resume(released, half); r.Status != StatusLimit || r.LowerBound != 53 {
		t.Errorf("got %+v", r)
	}
}

// antipode needs 80 moves to the goal "first".
func antipode(t *testing.T) (board, goal puzzle.Board) {
	return testutil.Square(t, 15, 10, 8, 12, 11, 14, 9, 13, 2, 6, 5, 1, 3, 7, 4, 0), testutil.Goal(t, "first", 4, 4)
}

func TestASavedSearchClimbsToBetterTables(t *testing.T) {
	// 2x7 has a ladder like the 15-puzzle's, which is built in a moment.
	goal := testutil.Goal(t, "last", 2, 7)
	board, err := puzzle.NewBoard(goal.Size(), []int{0, 13, 11, 12, 9, 10, 7, 8, 5, 6, 3, 4, 1, 2})
	if !puzzle.Solvable(board, goal) {
		board, err = puzzle.NewBoard(goal.Size(), []int{0, 13, 11, 12, 9, 10, 7, 8, 5, 6, 3, 4, 2, 1})
	}
	if err != nil {
		t.Fatal(err)
	}
	want := mustSolve(t, NewSolver(Config{Tables: testTables}), board, goal, Options{Partition: recommended(goal)})
	for _, first := range sample([]Limits{{MaxNodes: 1e6}, {}}, 1) {
		solver := NewSolver(Config{Threads: 1, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
		solver.saveEvery = 0
		options := Options{Checkpoint: filepath.Join(t.TempDir(), "c"), Limits: first, Lone: true}
		r := mustSolve(t, solver, board, goal, options)
		if options.Limits = (Limits{}); first.MaxNodes > 0 {
			if r.Status != StatusLimit || r.Partition == recommended(goal) {
				t.Fatalf("the first run gave %+v", r)
			}
			r = mustSolve(t, solver, board, goal, options)
		}
		if !r.Optimal || len(r.Moves) != len(want.Moves) || r.Partition != recommended(goal) || r.Generated > want.Generated {
			t.Errorf("got %+v, want %+v", r, want)
		}
	}
}

func TestALimitCountsOnlyNewWork(t *testing.T) {
	board, goal := antipode(t)
	solver, path := NewSolver(Config{Tables: testTables}), filepath.Join(t.TempDir(), "c")
	last := mustSolve(t, solver, board, goal, Options{Partition: "5-5-5", Checkpoint: path, Limits: Limits{MaxNodes: 3e6}})
	for _, limits := range []Limits{{MaxNodes: 1e5}, {Timeout: time.Nanosecond}} {
		r := mustSolve(t, solver, board, goal, Options{Partition: "5-5-5", Checkpoint: path, Limits: limits})
		if r.LowerBound < last.LowerBound || r.Generated <= last.Generated+limits.MaxNodes/2 {
			t.Fatalf("with %+v, got %+v after %+v", limits, r, last)
		}
		last = r
	}
}

func TestOtherTablesKeepTheBoundAndTheOldPlace(t *testing.T) {
	board, goal := antipode(t)
	solver, path := NewSolver(Config{Tables: testTables}), filepath.Join(t.TempDir(), "c")
	run := func(partition string, nodes uint64) Result {
		return mustSolve(t, solver, board, goal, Options{Partition: partition, Checkpoint: path, Limits: Limits{MaxNodes: nodes}})
	}
	first, other, back := run("5-5-5", 1e6), run("1", 1000), run("5-5-5", 1000)
	if other.LowerBound != first.LowerBound || back.Generated <= first.Generated {
		t.Errorf("got %+v, then %+v, then %+v", first, other, back)
	}
}

func TestAFailedSaveIsTriedAgain(t *testing.T) {
	board, goal := antipode(t)
	folder := filepath.Join(t.TempDir(), "blocked")
	if err := os.WriteFile(folder, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	solver := NewSolver(Config{Tables: testTables, Notify: func(message string) {
		if strings.Contains(message, "could not be saved") {
			os.Remove(folder)
			cancel()
		}
	}})
	solver.saveEvery = 0
	path := filepath.Join(folder, "c")
	if _, err := solver.Solve(ctx, board, goal, Options{Partition: "1..3", Checkpoint: path}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
}

func TestInterruptedSearchesAllEnd(t *testing.T) {
	goal, rng := testutil.Goal(t, "last", 3, 4), rand.New(rand.NewPCG(31, 32))
	oracle := NewSolver(Config{Tables: testTables})
	stores := []*pdb.Store{testTables, pdb.NewStore(pdb.Config{Dir: t.TempDir()})}
	resumed := 0
	for range amount(8, 25) {
		board, path := puzzle.Random(goal, rng), filepath.Join(t.TempDir(), "c")
		length := len(mustSolve(t, oracle, board, goal, Options{Algorithm: AStar}).Moves)
		for run, bound := 0, 0; ; run++ {
			solver := NewSolver(Config{Threads: 1 + rng.IntN(3), Tables: stores[rng.IntN(2)], CancelLoads: true})
			// A short opening lets these small searches be saved in their sweeps too.
			solver.saveEvery, solver.openingNodes = time.Duration(rng.IntN(2))*time.Hour, 5000
			options := Options{Checkpoint: path, Lone: rng.IntN(2) == 0, Partition: []string{"1", "1", "1", "1", "1,2", "1,2", "1..3"}[rng.IntN(7)]}
			options.Limits.MaxMemory = int64(rng.IntN(2)) << 18
			if rng.IntN(25) == 0 {
				options.Partition = ""
			}
			ctx, cancel := context.WithCancel(t.Context())
			switch rng.IntN(4) {
			case 0:
				options.Limits.Timeout = time.Duration(1 + rng.IntN(2e6))
			case 1:
				defer time.AfterFunc(time.Duration(rng.IntN(5e6)), cancel).Stop()
			default:
				options.Limits.MaxNodes = 1 + rng.Uint64N(60_000)
			}
			r, err := solver.Solve(ctx, board, goal, options)
			cancel()
			if errors.Is(err, context.Canceled) {
				continue
			}
			if err != nil || r.LowerBound < bound || r.LowerBound > length || run == 2000 {
				t.Fatalf("%v needs %d moves, and %d were proven, but run %d with %+v gave %+v and error %v", board, length, bound, run, options, r, err)
			}
			if bound = r.LowerBound; r.Status == StatusSolved {
				if _, err := os.Stat(path); !r.Optimal || len(r.Moves) != length || err == nil {
					t.Fatalf("%v needs %d moves, but got %+v; the checkpoint: %v", board, length, r, err)
				}
				break
			}
			resumed++
		}
	}
	if resumed < amount(8, 25) {
		t.Errorf("only %d searches were resumed", resumed)
	}
}
