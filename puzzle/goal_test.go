package puzzle_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func TestNamedGoals(t *testing.T) {
	for _, c := range []struct {
		name          string
		width, height int
		want          string
	}{
		{"last", 3, 2, "1 2 3/4 5 0"},
		{"first", 2, 3, "0 1/2 3/4 5"},
		{"snail", 3, 3, "1 2 3/8 0 4/7 6 5"},
		{"snail", 4, 4, "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"},
		{"snail", 2, 3, "1 2/0 3/5 4"},
	} {
		if goal := testutil.Goal(t, c.name, c.width, c.height); goal.String() != c.want || puzzle.GoalName(goal) != c.name {
			t.Errorf("%s is %v, named %q", c.name, goal, puzzle.GoalName(goal))
		}
	}
	if name := puzzle.GoalName(testutil.Square(t, 3, 2, 1, 0)); name != "" {
		t.Errorf("a nameless goal is %q", name)
	}
	if _, err := puzzle.Goal("middle", puzzle.Size{Width: 3, Height: 3}); err == nil {
		t.Error("an unknown name was taken")
	}
}

func TestSolvableAgreesWithBFS(t *testing.T) {
	for _, goal := range []puzzle.Board{
		testutil.Goal(t, "last", 2, 2), testutil.Goal(t, "first", 3, 2), testutil.Goal(t, "snail", 2, 3), testutil.Goal(t, "snail", 4, 2),
	} {
		reachable := map[string]bool{}
		for _, known := range testutil.Space(goal) {
			reachable[known.Board.String()] = true
		}
		cells := goal.Size().Cells()
		for _, tiles := range combin.Permutations(cells, cells) {
			board, err := puzzle.NewBoard(goal.Size(), tiles)
			if want := reachable[board.String()]; err != nil || puzzle.Solvable(board, goal) != want || (puzzle.WhyUnsolvable(board, goal) == "") != want {
				t.Fatalf("%v to %v: BFS says %v, error %v", board, goal, want, err)
			}
		}
	}
}

func TestWhyUnsolvable(t *testing.T) {
	goal := testutil.Goal(t, "last", 3, 3)
	for want, board := range map[string]puzzle.Board{
		"it can reach the goal snail":          testutil.Square(t, 1, 2, 3, 4, 5, 6, 8, 7, 0),
		"the board is 2x2 and the goal is 3x3": testutil.Square(t, 1, 2, 3, 0),
	} {
		if got := puzzle.WhyUnsolvable(board, goal); !strings.Contains(got, want) {
			t.Errorf("%v: %q", board, got)
		}
	}
}

func TestRandomIsUniform(t *testing.T) {
	const each = 100
	goal, rng := testutil.Goal(t, "snail", 3, 2), rand.New(rand.NewPCG(3, 3))
	space, counts := testutil.Space(goal), map[string]float64{}
	for range each * len(space) {
		counts[puzzle.Random(goal, rng).String()]++
	}
	chiSquare := 0.0
	for _, known := range space {
		off := counts[known.Board.String()] - each
		chiSquare += off * off / each
	}
	if p := (distuv.ChiSquared{K: float64(len(space) - 1)}).Survival(chiSquare); p < 0.001 || len(counts) != len(space) {
		t.Errorf("p = %g, and %d boards of %d were drawn", p, len(counts), len(space))
	}
}
