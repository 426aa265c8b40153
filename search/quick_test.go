package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"taquin/internal/dev/testutil"
	"taquin/pdb"
	"taquin/puzzle"
)

// quickLimits make a search depend on its nodes alone.
func quickLimits(nodes uint64) Limits { return Limits{MaxNodes: nodes} }

func newQuickSolver(t testing.TB) *Solver {
	return NewSolver(Config{Threads: 1, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir(), Threads: 1})})
}

func solveQuick(t testing.TB, solver *Solver, board, goal puzzle.Board, limits Limits) Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), board, goal, Options{Algorithm: Quick, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	if result.Moves != nil {
		mustReach(t, board, goal, result.Moves)
	}
	return result
}

func mustReach(t testing.TB, board, goal puzzle.Board, path puzzle.Path) {
	t.Helper()
	if end, err := board.Apply(path...); err != nil || !end.Equal(goal) {
		t.Fatalf("%v: the path ends at %v, with error %v", board, end, err)
	}
}

func randomSquare(t testing.TB, side int) (board, goal puzzle.Board) {
	goal = testutil.Goal(t, "last", side, side)
	return puzzle.Random(goal, rand.New(rand.NewPCG(1, 2))), goal
}

func TestQuickIsNearThePublishedOptima(t *testing.T) {
	solver, goal := newQuickSolver(t), testutil.Goal(t, "first", 5, 5)
	found, optimal := 0, 0
	for _, known := range testutil.Boards(t, "boards/korf-felner-24.txt")[:10] {
		result := solveQuick(t, solver, known.Board, goal, quickLimits(500_000))
		if result.Status != StatusSolved || result.Optimal || result.H0 > result.LowerBound ||
			result.LowerBound > known.Length || len(result.Moves) < known.Length {
			t.Errorf("board %s of length %d: %+v", known.ID, known.Length, result)
		}
		found, optimal = found+len(result.Moves), optimal+known.Length
	}
	if found > optimal*106/100 {
		t.Errorf("%d moves in all, against the optimal %d", found, optimal)
	}
}

func TestQuickProvesFifteenPuzzles(t *testing.T) {
	solver, goal := newQuickSolver(t), testutil.Goal(t, "first", 4, 4)
	for _, known := range testutil.Boards(t, "boards/korf100.txt")[:2] {
		if result := solveQuick(t, solver, known.Board, goal, Limits{Timeout: time.Hour}); !result.Optimal || len(result.Moves) != known.Length {
			t.Errorf("board %s of length %d: %+v", known.ID, known.Length, result)
		}
	}
}

func TestQuickTreatsLimitsAsABudget(t *testing.T) {
	solver := newQuickSolver(t)
	board, goal := randomSquare(t, 10)
	for _, limits := range []Limits{{Timeout: 1}, {MaxNodes: 1}, {MaxNodes: 50_000}, {MaxNodes: 300_000, MaxMemory: 1}, {MaxNodes: 300_000, MaxMemory: 5000}} {
		result := solveQuick(t, solver, board, goal, limits)
		if result.Status != StatusSolved || result.Moves == nil || result.Optimal || result.LowerBound < 500 {
			t.Errorf("%+v: %v, %d moves, bound %d", limits, result.Status, len(result.Moves), result.LowerBound)
		}
		if limits.MaxNodes > 0 && result.Generated > limits.MaxNodes+1000 {
			t.Errorf("%+v: %d nodes", limits, result.Generated)
		}
		if limits.MaxMemory > 0 && result.PeakFrontier > 10 {
			t.Errorf("%+v: a beam of %d", limits, result.PeakFrontier)
		}
	}
}

func TestQuickIsTheSameOnAnyThreads(t *testing.T) {
	board, goal := randomSquare(t, 6)
	one := solveQuick(t, newQuickSolver(t), board, goal, quickLimits(1e6))
	four := solveQuick(t, NewSolver(Config{Threads: 4}), board, goal, quickLimits(1e6))
	if !slices.Equal(one.Moves, four.Moves) || one.Generated != four.Generated || one.PeakFrontier < 500 {
		t.Errorf("one thread: %+v\nfour: %+v", one, four)
	}
}

func TestQuickFinishesWithTheTablesThatItIsGiven(t *testing.T) {
	solver, goal := newQuickSolver(t), testutil.Goal(t, "first", 3, 6)
	board := puzzle.Random(goal, rand.New(rand.NewPCG(1, 2)))
	without := solveQuick(t, solver, board, goal, quickLimits(2e6))
	const endgameH0 = 50 // up to here the default search would go first
	if without.H0 <= endgameH0 || without.Partition != "" || without.Optimal {
		t.Fatalf("the board is too easy: %+v", without)
	}
	// So little memory leaves a poor beam, whose answer the tables must mend.
	options := Options{Algorithm: Quick, Partition: "1..4/5..8/9..12/13..17", Limits: Limits{MaxNodes: 2e6, MaxMemory: 5000}}
	with, err := solver.Solve(t.Context(), board, goal, options)
	if err != nil {
		t.Fatal(err)
	}
	narrow := solveQuick(t, solver, board, goal, options.Limits)
	if with.Partition == "" || len(with.Moves) >= len(narrow.Moves) || with.LowerBound > len(without.Moves) {
		t.Errorf("with tables: %+v\nwithout: %+v", with, narrow)
	}
}

func TestQuickHonoursMaxDepth(t *testing.T) {
	solver := newQuickSolver(t)
	board, goal := randomSquare(t, 6)
	limits := quickLimits(50_000)
	free := solveQuick(t, solver, board, goal, limits)
	for depth, status := range map[int]Status{10: StatusLimit, len(free.Moves) - 1: StatusLimit, len(free.Moves): StatusSolved} {
		limits.MaxDepth = depth
		if result := solveQuick(t, solver, board, goal, limits); result.Status != status || (result.Moves == nil) != (status == StatusLimit) {
			t.Errorf("depth %d: %+v", depth, result)
		}
	}
}

func TestQuickReportsProgressAndCanBeCancelled(t *testing.T) {
	board, goal := randomSquare(t, 8)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var seen Progress
	_, err := newQuickSolver(t).Solve(ctx, board, goal, Options{Algorithm: Quick, Limits: Limits{Timeout: time.Hour}, Progress: func(p Progress) {
		seen = p
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || seen.Bound == 0 || seen.Generated == 0 {
		t.Errorf("error %v after %+v", err, seen)
	}
}

func TestQuickAnswerOutlivesTheLimits(t *testing.T) {
	board, goal := randomSquare(t, 5)
	r := mustSolve(t, newQuickSolver(t), board, goal, Options{Partition: "1", Limits: Limits{Timeout: 1, MaxNodes: 1}, Fallback: true})
	mustReach(t, board, goal, r.Moves)
}

// BenchmarkQuick gives the mean length and lower bound of random boards.
func BenchmarkQuick(b *testing.B) {
	for _, side := range []int{5, 7, 10, 20, 32, 64} {
		for _, timeout := range []time.Duration{1, time.Second / 10, time.Second} {
			b.Run(fmt.Sprintf("%dx%d/%v", side, side, timeout), func(b *testing.B) {
				solver, goal, rng := newQuickSolver(b), testutil.Goal(b, "last", side, side), rand.New(rand.NewPCG(1, 0))
				moves, bound := 0, 0
				for b.Loop() {
					result := solveQuick(b, solver, puzzle.Random(goal, rng), goal, Limits{Timeout: timeout})
					moves, bound = moves+len(result.Moves), bound+result.LowerBound
				}
				b.ReportMetric(float64(moves)/float64(b.N), "moves")
				b.ReportMetric(float64(bound)/float64(b.N), "bound")
			})
		}
	}
}

// BenchmarkKorfFelnerQuick gives the excess over the optimum of 50 24-puzzles, in a second each.
func BenchmarkKorfFelnerQuick(b *testing.B) {
	solver, goal := newQuickSolver(b), testutil.Goal(b, "first", 5, 5)
	boards := testutil.Boards(b, "boards/korf-felner-24.txt")
	var excess, worst, optimal float64
	for b.Loop() {
		for _, known := range boards {
			over := 100 * (float64(len(solveQuick(b, solver, known.Board, goal, Limits{}).Moves))/float64(known.Length) - 1)
			excess, worst = excess+over, max(worst, over)
			if over == 0 {
				optimal++
			}
		}
	}
	b.ReportMetric(excess/float64(b.N*len(boards)), "%mean")
	b.ReportMetric(worst, "%worst")
	b.ReportMetric(optimal/float64(b.N), "optimal")
}
