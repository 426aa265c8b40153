package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// reachable returns the boards that moves lead to, and whether one is a goal.
func reachable(game *rules.Game, start puzzle.Board) (boards map[string]bool, solvable bool) {
	boards = map[string]bool{start.String(): true}
	for queue := []puzzle.Board{start}; len(queue) > 0; queue = queue[1:] {
		solvable = solvable || game.IsGoal(queue[0])
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			next, err := queue[0].Apply(m)
			if err == nil && !game.IsLocked(next.Tile(queue[0].Blank())) && !boards[next.String()] {
				boards[next.String()], queue = true, append(queue, next)
			}
		}
	}
	return boards, solvable
}

// shuffled moves the tiles that are not locked about at will.
func shuffled(game *rules.Game, board puzzle.Board, swaps int, rng *rand.Rand) puzzle.Board {
	tiles := board.Tiles()
	for range swaps {
		a, b := rng.IntN(len(tiles)), rng.IntN(len(tiles))
		if !game.IsLocked(tiles[a]) && !game.IsLocked(tiles[b]) || rng.IntN(40) == 0 {
			tiles[a], tiles[b] = tiles[b], tiles[a]
		}
	}
	board, _ = puzzle.NewBoard(board.Size(), tiles)
	return board
}

func checkVerdicts(t *testing.T, goal puzzle.Board, lock []int, mostBoards float64, rng *rand.Rand) {
	cells := goal.Size().Cells()
	labels := make([]int, cells-1)
	for i := range labels {
		if labels[i] = i + 1; !slices.Contains(lock, i+1) && rng.IntN(3) == 0 {
			labels[i] = cells + rng.IntN(2)
		}
	}
	open := rng.Perm(cells)[:1+rng.IntN(cells/2)]
	for _, r := range []puzzle.Rules{{Lock: lock}, {Lock: lock, Open: open}, {Lock: lock, Labels: labels}, {Lock: lock, Open: open, Labels: labels}} {
		game, err := rules.New(r, goal)
		if err != nil {
			t.Fatal(err)
		}
		for swaps := range 4 {
			board := shuffled(game, game.Random(rng), swaps*swaps, rng)
			if game.Maze(board).Boards(board.Blank()) > mostBoards {
				continue
			}
			boards, want := reachable(game, board)
			if count := game.Maze(board).Boards(board.Blank()); count != float64(len(boards)) {
				t.Fatalf("%v with %v locked reaches %d boards, not %v", board, lock, len(boards), count)
			}
			end, got := game.GoalFor(board)
			if got != want || swaps == 0 && !got || (game.WhyUnsolvable(board) == "") != want {
				t.Fatalf("%v to %v under %+v: solvable is %v (%s), and search says %v", board, goal, r, got, game.WhyUnsolvable(board), want)
			}
			if got && (!game.IsGoal(end) || !boards[end.String()]) {
				t.Fatalf("%v to %v under %+v: %v is no goal that it reaches", board, goal, r, end)
			}
		}
	}
}

func TestVerdictsWithWallsEqualBreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	mostBoards, samples := 1000.0, 100
	if testutil.All() {
		mostBoards, samples = 25000, 100
	}
	for _, size := range []puzzle.Size{{Width: 2, Height: 2}, {Width: 3, Height: 2}, {Width: 2, Height: 3}, {Width: 4, Height: 2}, {Width: 2, Height: 4}, {Width: 3, Height: 3}} {
		for walls := 1; walls < 1<<size.Cells()-1; walls++ {
			var lock, free []int
			tiles := make([]int, size.Cells())
			for cell := range tiles {
				if walls>>cell&1 == 0 {
					free = append(free, cell)
				}
			}
			blank := free[rng.IntN(len(free))]
			for cell := range tiles {
				if tiles[cell] = (cell - blank + len(tiles)) % len(tiles); walls>>cell&1 != 0 {
					lock = append(lock, tiles[cell])
				}
			}
			goal, _ := puzzle.NewBoard(size, tiles)
			checkVerdicts(t, goal, lock, mostBoards, rng)
		}
	}
	for range samples {
		size := puzzle.Size{Width: 4 + rng.IntN(2), Height: 3 + rng.IntN(2)}
		goal, _ := puzzle.NewBoard(size, rng.Perm(size.Cells()))
		var lock []int
		for _, tile := range rng.Perm(size.Cells() - 1)[:size.Cells()/4+rng.IntN(4)] {
			lock = append(lock, tile+1)
		}
		checkVerdicts(t, goal, lock, mostBoards/4, rng)
	}
}

func board(t *testing.T, size puzzle.Size, tiles ...int) puzzle.Board {
	b, err := puzzle.NewBoard(size, tiles)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestWallsGiveTheirReason(t *testing.T) {
	size := puzzle.Size{Width: 3, Height: 3}
	goal, _ := puzzle.Goal("last", size)
	for _, c := range []struct {
		lock, tiles []int
		want        string
	}{
		{[]int{5}, []int{1, 2, 3, 5, 4, 6, 8, 7, 0}, "tile 5 is locked in row 2, column 1"},
		{[]int{6, 8}, []int{1, 2, 3, 4, 0, 6, 7, 8, 5}, "keep the blank from where the goal has it"},
		{[]int{3, 5, 7}, []int{2, 1, 3, 4, 5, 6, 7, 8, 0}, "keep the blank from tile 2, in row 1, column 1"},
		{[]int{2}, []int{3, 2, 1, 4, 5, 6, 8, 7, 0}, "no way to row 1, column"},
		{[]int{5}, []int{2, 3, 1, 4, 5, 6, 7, 8, 0}, "tiles 1..4,6..8 a ring"},
		{[]int{1}, []int{1, 3, 2, 4, 5, 6, 7, 8, 0}, "tiles 2..8 are an odd number of swaps"},
	} {
		game, _ := rules.New(puzzle.Rules{Lock: c.lock}, goal)
		if got := game.WhyUnsolvable(board(t, size, c.tiles...)); !strings.Contains(got, c.want) {
			t.Errorf("%v with %v locked: got %q, want %q", c.tiles, c.lock, got, c.want)
		}
	}
}

func TestRandomBoardsWithinWallsAreUniform(t *testing.T) {
	goal, _ := puzzle.Goal("last", puzzle.Size{Width: 3, Height: 3})
	rng := rand.New(rand.NewPCG(3, 4))
	for _, lock := range [][]int{{5}, {3, 7}, {1, 2, 3}} {
		game, _ := rules.New(puzzle.Rules{Lock: lock}, goal)
		boards, _ := reachable(game, goal)
		counts := map[string]int{}
		for range 100 * len(boards) {
			counts[game.Random(rng).String()]++
		}
		for text := range boards {
			if counts[text] < 55 || counts[text] > 150 || len(counts) != len(boards) {
				t.Fatalf("with %v locked, %s came %d times, not about 100, and %d of %d boards came", lock, text, counts[text], len(counts), len(boards))
			}
		}
	}
}

func TestLocksAreReadAndHeeded(t *testing.T) {
	if lock, err := rules.ParseLock("9, 1..4"); err != nil || !slices.Equal(lock, []int{1, 2, 3, 4, 9}) {
		t.Errorf("got %v, %v", lock, err)
	}
	for _, bad := range []string{"", "0", "1,1", "x", "1..2..3", "1..99999999999"} {
		if _, err := rules.ParseLock(bad); err == nil {
			t.Errorf("%q was taken", bad)
		}
	}
	goal, _ := puzzle.Goal("last", puzzle.Size{Width: 3, Height: 3})
	if _, err := rules.New(puzzle.Rules{Lock: []int{9}}, goal); err == nil {
		t.Error("a tile that the board lacks was locked")
	}
	game, _ := rules.New(puzzle.Rules{Lock: []int{5}}, goal)
	reached, err := game.Apply(goal, puzzle.Up, puzzle.Left)
	if err == nil || err.Error() != "move 2 is illegal: the blank cannot go left, as tile 5 is locked" || reached.Blank() != 5 {
		t.Errorf("got %v, %v", reached, err)
	}
}
