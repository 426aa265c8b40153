package quick

import (
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine/quick/anytime"
	"taquin/puzzle"
)

func nodeBudget(nodes uint64) anytime.Budget {
	return anytime.Budget{MaxNodes: nodes, MaxMemory: 1 << 30, Spent: func(s anytime.State) float64 { return float64(s.Generated) / float64(nodes) }}
}

func run(board, goal puzzle.Board, nodes uint64) anytime.State {
	s := Start(board, goal, nodeBudget(nodes))
	s.Improve()
	return s.State()
}

func mustSolve(t *testing.T, board, goal puzzle.Board, path puzzle.Path) {
	t.Helper()
	if end, err := board.Apply(path...); err != nil || !end.Equal(goal) {
		t.Fatalf("%v to %v: the path ends at %v, with error %v", board, goal, end, err)
	}
}

func mustNotLoop(t *testing.T, board puzzle.Board, path puzzle.Path) {
	t.Helper()
	seen := map[string]bool{board.String(): true}
	for i, m := range path {
		board, _ = board.Apply(m)
		if seen[board.String()] {
			t.Fatalf("move %d of %v returns to %v", i+1, path, board)
		}
		seen[board.String()] = true
	}
}

// randomPair returns a board and a goal whose blank may be anywhere.
func randomPair(t *testing.T, width, height int, rng *rand.Rand) (board, goal puzzle.Board) {
	goal = puzzle.Random(testutil.Goal(t, "last", width, height), rng)
	return puzzle.Random(goal, rng), goal
}

func TestHandSolvesEveryShapeAndGoal(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	check := func(width, height int) {
		board, goal := randomPair(t, width, height, rng)
		h := &manual{field: newField(board, goal)}
		h.solve(h.whole)
		mustSolve(t, board, goal, h.path)
	}
	for range 3000 {
		check(2+rng.IntN(7), 2+rng.IntN(7))
	}
	for _, sides := range [][2]int{{2, 64}, {64, 2}, {3, 64}, {64, 17}, {64, 64}} {
		check(sides[0], sides[1])
	}
}

func TestSmallBoardsAgreeWithBFS(t *testing.T) {
	for _, goal := range []puzzle.Board{
		testutil.Goal(t, "last", 2, 2), testutil.Goal(t, "first", 3, 2), testutil.Goal(t, "snail", 2, 4), testutil.Goal(t, "snail", 3, 3),
	} {
		space := testutil.Space(goal)
		for i := len(space) - 1; i >= 0; i -= 1 + len(space)/150 {
			known := space[i]
			state := run(known.Board, goal, 1e8)
			mustSolve(t, known.Board, goal, state.Best)
			if !state.Optimal() || len(state.Best) != known.Length || state.Best == nil {
				t.Fatalf("%v of length %d: %+v", known.Board, known.Length, state)
			}
			// However soon it stops, what it claims is true.
			if state = run(known.Board, goal, uint64(1+i%500)); state.H0 > state.Bound || state.Bound > known.Length {
				t.Fatalf("%v of length %d: %+v", known.Board, known.Length, state)
			}
		}
	}
}

func TestAnswersAreSoundOnAnyBudget(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 150 {
		board, goal := randomPair(t, 2+rng.IntN(9), 2+rng.IntN(9), rng)
		state := run(board, goal, 1<<rng.IntN(18))
		mustSolve(t, board, goal, state.Best)
		mustNotLoop(t, board, state.Best)
	}
	for _, sides := range [][2]int{{2, 64}, {64, 3}, {64, 64}} {
		board, goal := randomPair(t, sides[0], sides[1], rng)
		mustSolve(t, board, goal, run(board, goal, 300_000).Best)
	}
}

func TestBeamsHalveTheFirstSolution(t *testing.T) {
	board, goal := randomPair(t, 12, 12, rand.New(rand.NewPCG(3, 3)))
	if first, later := run(board, goal, 1), run(board, goal, 2e6); 2*len(later.Best) > len(first.Best) {
		t.Errorf("%d moves at first, and %d later", len(first.Best), len(later.Best))
	}
}

func TestLargeBoardsNearTheGoalAreProven(t *testing.T) {
	goal := testutil.Goal(t, "snail", 30, 20)
	walk, err := puzzle.NotationBlank.Parse(goal, "ULDRULDR U3 LDRULD L2 URDL D4 RULD")
	if err != nil {
		t.Fatal(err)
	}
	board, _ := goal.Apply(walk...)
	state := run(board, goal, 1e9)
	mustSolve(t, board, goal, state.Best)
	if !state.Optimal() || len(state.Best) > len(walk) || state.Generated > 1e7 {
		t.Errorf("after a walk of %d: %+v", len(walk), state)
	}
}

func TestLinearConflictCountsTilesThatMustLeave(t *testing.T) {
	// 3 2 1: four steps, and two of the three must leave the row. 8 7: two steps, and one must.
	board := testutil.Square(t, 3, 2, 1, 4, 5, 6, 8, 7, 0)
	if h0 := run(board, testutil.Goal(t, "last", 3, 3), 1).H0; h0 != 4+4+2+2 {
		t.Errorf("h0 is %d", h0)
	}
}

func TestLoopsAreCut(t *testing.T) {
	goal := testutil.Goal(t, "last", 3, 3)
	for text, want := range map[string]string{"": "", "UD": "", "ULRDL": "L", "L ULDR ULDR ULDR U": "LU", "ULDR ULDR": "ULDRULDR"} {
		moves, _ := puzzle.NotationBlank.Parse(goal, text)
		f := newField(goal, goal)
		f.play(moves...)
		if got := f.withoutLoops(); got.String() != want || !slices.Equal(f.path, moves) {
			t.Errorf("%q became %q, not %q", text, got, want)
		}
	}
}

func TestShorteningKeepsASolutionAndEndsAtTheOptimum(t *testing.T) {
	goal := testutil.Goal(t, "snail", 3, 3)
	space := testutil.Space(goal)
	for i := 1; i < len(space); i += len(space) / 8 {
		s := Start(space[i].Board, goal, nodeBudget(1))
		s.meter.budget.Spent = func(anytime.State) float64 { return 0 }
		s.meter.allow(1, 1e9)
		// A pass takes the first shorter way that it finds, so even the whole solution may need several.
		for stretch, before := firstStretch, 0; stretch <= before+stretchGrowth || len(s.meter.Best) != before; stretch += stretchGrowth {
			before = len(s.meter.Best)
			s.planner.shorten(s.meter.Best, stretch, &s.meter)
			if len(s.planner.path) > len(s.meter.Best) {
				t.Fatalf("%v grew to %v", s.meter.Best, s.planner.path)
			}
			s.meter.Best = s.planner.withoutLoops()
			mustSolve(t, space[i].Board, goal, s.meter.Best)
		}
		if len(s.meter.Best) != space[i].Length {
			t.Errorf("%v of length %d: %v", space[i].Board, space[i].Length, s.meter.Best)
		}
	}
}

// A change that is only for speed must leave these alone, and every machine must give them.
func TestAnswersBoundedByNodesArePinned(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, c := range []struct{ width, height, length int }{{5, 5, 105}, {7, 4, 111}, {10, 10, 1070}, {26, 5, 2939}} {
		goal := testutil.Goal(t, "last", c.width, c.height)
		if got := len(run(puzzle.Random(goal, rng), goal, 500_000).Best); got != c.length {
			t.Errorf("%+v: %d moves", c, got)
		}
	}
}
