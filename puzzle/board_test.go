package puzzle_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

func TestParseSize(t *testing.T) {
	for _, text := range []string{"4x3", "4X3", " 4 × 3 ", "4*3"} {
		if size, err := puzzle.ParseSize(text); err != nil || size != (puzzle.Size{Width: 4, Height: 3}) || size.String() != "4x3" {
			t.Errorf("%q: %v, error %v", text, size, err)
		}
	}
	for _, text := range []string{"", "4", "4x", "4x4x4", "1x5", "65x2", "-3x-3", "4.5x4"} {
		if size, err := puzzle.ParseSize(text); err == nil {
			t.Errorf("%q was read as %v", text, size)
		}
	}
}

func TestNeighboursAreOneStepApart(t *testing.T) {
	size, edges := puzzle.Size{Width: 5, Height: 3}, 0
	for cell := range size.Cells() {
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			if next, ok := size.Neighbour(cell, m); ok {
				edges++
				if back, _ := size.Neighbour(next, m.Opposite()); back != cell || size.Distance(cell, next) != 1 {
					t.Errorf("%v from %d leads to %d", m, cell, next)
				}
			}
		}
	}
	if want := 2 * (4*3 + 5*2); edges != want {
		t.Errorf("%d moves, not %d", edges, want)
	}
}

func TestNewBoardNamesTheFault(t *testing.T) {
	for message, tiles := range map[string][]int{
		"has 4 cells, but 3 are given":                        {0, 1, 2},
		"tile 1 occurs more than once, and tile 3 is missing": {0, 1, 1, 2},
		"the blank occurs more than once":                     {0, 0, 1, 2},
		"tile 4 is outside 1 to 3, and the blank is missing":  {1, 2, 3, 4},
		"tile -1 is outside 1 to 3, and tile 1 is missing":    {0, -1, 2, 3},
	} {
		if _, err := puzzle.NewBoard(puzzle.Size{Width: 2, Height: 2}, tiles); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%v: error %v", tiles, err)
		}
	}
}

func TestBoardsNeverChange(t *testing.T) {
	given := []int{1, 2, 3, 0}
	board := testutil.Square(t, given...)
	given[0], board.Tiles()[1] = 9, 9
	moved, err := board.Apply(puzzle.Up, puzzle.Left)
	if err != nil || board.String() != "1 2/3 0" || moved.String() != "0 1/3 2" || moved.Blank() != 0 || moved.Tile(3) != 2 {
		t.Errorf("%v became %v, error %v", board, moved, err)
	}
	if got := moved.Positions(); !slices.Equal(got, []int{0, 1, 3, 2}) {
		t.Errorf("positions %v", got)
	}
}

func TestApplyStopsAtAnIllegalMove(t *testing.T) {
	end, err := testutil.Goal(t, "last", 2, 2).Apply(puzzle.Up, puzzle.Up, puzzle.Left)
	if illegal, is := errors.AsType[*puzzle.IllegalMoveError](err); !is || illegal.Index != 1 || illegal.Move != puzzle.Up || end.String() != "1 0/3 2" {
		t.Errorf("%v, error %v", end, err)
	}
	if _, err := (puzzle.Board{}).Apply(puzzle.Left); err == nil {
		t.Error("the zero board made a move")
	}
	if _, err := end.Apply(7); err == nil {
		t.Error("an unknown move was made")
	}
}

func TestReversedUndoesAPath(t *testing.T) {
	start := testutil.Goal(t, "snail", 5, 4)
	path := randomWalk(start, 200, rand.New(rand.NewPCG(2, 2)))
	if end, err := start.Apply(append(path, path.Reversed()...)...); err != nil || !end.Equal(start) {
		t.Errorf("%v, error %v", end, err)
	}
}
