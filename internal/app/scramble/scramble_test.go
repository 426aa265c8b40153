package scramble

import (
	"errors"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func newSolver(t *testing.T) *search.Solver {
	return search.NewSolver(search.Config{Threads: 1, NoBuild: true, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
}

func lengthsByBFS(goal puzzle.Board) map[string]int {
	lengths := map[string]int{}
	for _, known := range testutil.Space(goal) {
		lengths[known.Board.String()] = known.Length
	}
	return lengths
}

func mustLeadThere(t *testing.T, goal puzzle.Board, made Scramble) {
	t.Helper()
	if end, err := goal.Apply(made.Moves...); err != nil || !end.Equal(made.Board) {
		t.Fatalf("%v leads to %v, not %v; error %v", made.Moves, end, made.Board, err)
	}
}

func TestRandomBoardsFitThePublishedDistribution(t *testing.T) {
	const boards, all = 100_000, 181_440
	// The rare lengths at either end are pooled, so that each bin expects enough boards.
	bin := func(length int) int { return min(max(length, 5), 30) - 5 }
	observed, expected := make([]float64, bin(31)+1), make([]float64, bin(31)+1)
	for _, row := range testutil.Rows(t, "boards/dist-3x3.txt") {
		numbers := testutil.Ints(t, row)
		expected[bin(numbers[0])] += float64(numbers[1]) * boards / all
	}
	goal := testutil.Goal(t, "last", 3, 3)
	lengths, source := lengthsByBFS(goal), NewSource(nil, rules.Usual(goal), 1)
	for range boards {
		length, solvable := lengths[source.Random().String()]
		if !solvable {
			t.Fatal("a board is unsolvable")
		}
		observed[bin(length)]++
	}
	if p := (distuv.ChiSquared{K: float64(len(observed) - 1)}).Survival(stat.ChiSquare(observed, expected)); p < 0.001 {
		t.Errorf("p = %g for %v", p, observed)
	}
}

func TestASeedIsThatOfPCG(t *testing.T) {
	goal := testutil.Goal(t, "first", 4, 4)
	source, rng := NewSource(nil, rules.Usual(goal), 7), rand.New(rand.NewPCG(7, 0))
	for range 3 {
		if got, want := source.Random(), puzzle.Random(goal, rng); !got.Equal(want) {
			t.Errorf("%v, not %v", got, want)
		}
	}
}

func TestEveryLengthOfSmallBoards(t *testing.T) {
	for diameter, goal := range map[int]puzzle.Board{
		6: testutil.Goal(t, "last", 2, 2), 36: testutil.Goal(t, "first", 2, 4), 30: testutil.Goal(t, "snail", 3, 3),
	} {
		lengths, source := lengthsByBFS(goal), NewSource(nil, rules.Usual(goal), 2)
		for length := range diameter + 1 {
			made, err := source.OfLength(t.Context(), length)
			if err != nil || lengths[made.Board.String()] != length || len(made.Moves) != length || !made.Optimal {
				t.Fatalf("length %d: %+v, error %v", length, made, err)
			}
			mustLeadThere(t, goal, made)
		}
		for _, length := range []int{-1, diameter + 1} {
			_, err := source.OfLength(t.Context(), length)
			if refusal, is := errors.AsType[*LengthError](err); !is || refusal.Max != diameter {
				t.Errorf("length %d: error %v", length, err)
			}
		}
	}
}

func TestLengthsOfLargerBoards(t *testing.T) {
	solver := newSolver(t)
	for _, c := range []struct{ width, height, length int }{{3, 4, 0}, {3, 4, 45}, {4, 4, 1}, {4, 4, 47}, {6, 3, 24}} {
		goal := testutil.Goal(t, "last", c.width, c.height)
		made, err := NewSource(solver, rules.Usual(goal), 3).OfLength(t.Context(), c.length)
		if err != nil {
			t.Fatal(err)
		}
		mustLeadThere(t, goal, made)
		if result, err := solver.Solve(t.Context(), made.Board, goal, search.Options{}); err != nil || len(result.Moves) != c.length || len(made.Moves) != c.length {
			t.Errorf("%+v: %+v has the answer %+v, error %v", c, made, result, err)
		}
		if _, err := NewSource(solver, rules.Usual(goal), 3).OfLength(t.Context(), 67); err == nil {
			t.Errorf("%+v: length 67 was not refused", c)
		}
	}
}

func TestRetraceALargeBoard(t *testing.T) {
	goal := testutil.Goal(t, "snail", 9, 7)
	source := NewSource(newSolver(t), rules.Usual(goal), 4)
	made, err := source.Retrace(t.Context(), source.Random(), 1)
	if err != nil || made.Optimal {
		t.Fatalf("%+v, error %v", made, err)
	}
	mustLeadThere(t, goal, made)
}
