package heuristic

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/puzzle"
)

func evaluators(t *testing.T, goal puzzle.Board) map[string]Evaluator {
	manhattan := Manhattan(goal)
	all := map[string]Evaluator{
		"misplaced": oneMove.sum(goal), "euclidean": Euclidean(goal), "manhattan": manhattan,
		"conflict": LinearConflict(goal), "zero": noMoves.sum(goal),
		"function": Function(func(tiles []uint8) int { return manhattan.Evaluate(tiles, nil) }),
	}
	if size := goal.Size(); max(size.Width, size.Height) <= 4 {
		var err error
		if all["walking"], err = WalkingDistance(goal); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func value(e Evaluator, board puzzle.Board) int {
	return e.Evaluate(grid.Tiles(board), make([]byte, e.MemoSize()))
}

func TestAdmissibleOnEveryBoard(t *testing.T) {
	for _, goal := range []puzzle.Board{
		testutil.Goal(t, "last", 3, 3), testutil.Goal(t, "snail", 3, 3), testutil.Square(t, 4, 0, 7, 1, 8, 2, 6, 3, 5),
		testutil.Goal(t, "first", 4, 2), testutil.Goal(t, "snail", 2, 4), testutil.Goal(t, "last", 2, 2),
	} {
		all := evaluators(t, goal)
		for _, instance := range testutil.Space(goal) {
			for _, strongest := range []string{"conflict", "walking"} {
				chain := []int{0, 0, 0, 0, instance.Length}
				for i, name := range []string{"misplaced", "euclidean", "manhattan", strongest} {
					chain[i] = value(all[name], instance.Board)
				}
				if !slices.IsSorted(chain) {
					t.Fatalf("%v to %v: misplaced, euclidean, manhattan, %s and the truth are %v", instance.Board, goal, strongest, chain)
				}
			}
		}
	}
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		tiles []int
		goal  string
		want  map[string]int
	}{
		{[]int{2, 8, 3, 1, 6, 4, 7, 0, 5}, "snail", map[string]int{"misplaced": 4, "euclidean": 5, "manhattan": 5}},
		{[]int{2, 1, 4, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0}, "last", map[string]int{"manhattan": 4, "conflict": 8}},
		// The top row has three pairs in conflict, but only two tiles need leave it.
		{[]int{3, 2, 1, 5, 4, 6, 7, 8, 0}, "last", map[string]int{"manhattan": 6, "conflict": 12}},
		// The goal turned half way round has the greatest walking distance.
		{[]int{0, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}, "last", map[string]int{"manhattan": 58, "walking": 70}},
	} {
		board := testutil.Square(t, c.tiles...)
		all := evaluators(t, testutil.Goal(t, c.goal, board.Size().Width, board.Size().Height))
		for name, want := range c.want {
			if got := value(all[name], board); got != want {
				t.Errorf("%s of %v is %d, want %d", name, board, got, want)
			}
		}
	}
}

func TestChildrenAgreeWithEvaluate(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, size := range [][2]int{{2, 2}, {3, 3}, {4, 3}, {2, 4}, {4, 4}, {5, 5}, {12, 2}, {2, 12}, {3, 8}} {
		goal := puzzle.Random(testutil.Goal(t, "last", size[0], size[1]), rng)
		next := grid.New(goal.Size()).Next
		for name, e := range evaluators(t, goal) {
			for range 300 {
				board, n := puzzle.Random(goal, rng), e.MemoSize()
				parent := Parent{Tiles: grid.Tiles(board), Blank: board.Blank(), Memo: make([]byte, n)}
				parent.Value = e.Evaluate(parent.Tiles, parent.Memo)
				targets := slices.DeleteFunc(slices.Clone(next[board.Blank()][:]), func(cell uint8) bool { return cell == grid.Off })
				values, memos, memo := []int{-1, -1, -1, -1}, make([]byte, 4*n), make([]byte, n)
				e.Children(&parent, targets, values, memos)
				for i, target := range targets {
					tiles := slices.Clone(parent.Tiles)
					tiles[parent.Blank], tiles[target] = tiles[target], 0
					if want := e.Evaluate(tiles, memo); values[i] != want || !bytes.Equal(memo, memos[i*n:][:n]) {
						t.Fatalf("%s: %v to %v, blank to %d: value %d, want %d, or another memo", name, board, goal, target, values[i], want)
					}
				}
				if !slices.Equal(parent.Tiles, grid.Tiles(board)) {
					t.Fatalf("%s changed the parent's tiles", name)
				}
			}
		}
	}
}

func TestEuclideanIsTheSumRoundedUp(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, size := range [][2]int{{3, 3}, {5, 5}, {12, 2}} {
		goal, width := testutil.Goal(t, "last", size[0], size[1]), size[0]
		e, homes := Euclidean(goal), goal.Positions()
		for range 2000 {
			board, sum := puzzle.Random(goal, rng), 0.0
			for i, cell := range board.Positions()[1:] {
				sum += math.Hypot(float64(cell/width-homes[i+1]/width), float64(cell%width-homes[i+1]%width))
			}
			if got := float64(value(e, board)); got > math.Ceil(sum-1e-9) || got < sum-1e-5 {
				t.Fatalf("%v: %v for a sum of %v", board, got, sum)
			}
		}
	}
}

func TestWalkingDistanceRefusesLongSides(t *testing.T) {
	if _, err := WalkingDistance(testutil.Goal(t, "last", 5, 2)); err == nil || !strings.Contains(err.Error(), "5x2") {
		t.Errorf("error %v", err)
	}
}

func TestFunctionIsHeldInRange(t *testing.T) {
	for estimate, want := range map[int]int{-3: 0, 7: 7, math.MaxInt: MaxValue} {
		if got := Function(func([]uint8) int { return estimate }).Evaluate(nil, nil); got != want {
			t.Errorf("%d became %d, want %d", estimate, got, want)
		}
	}
}
