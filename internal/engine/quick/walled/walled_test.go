package walled

import (
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/engine/quick/anytime"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

func nodes(most uint64) anytime.Budget {
	return anytime.Budget{MaxMemory: 1 << 28, Spent: func(s anytime.State) float64 { return float64(s.Generated) / float64(most) }}
}

func mustSolve(t *testing.T, game *rules.Game, board puzzle.Board, path puzzle.Path) {
	t.Helper()
	if end, err := game.Apply(board, path...); err != nil || !game.IsGoal(end) || path == nil {
		t.Fatalf("%v does not take %v to %v under %v (%v)", path, board, game.Goal, game, err)
	}
}

// randomGame has up to a third of its cells walls, and sometimes open cells or alike tiles.
func randomGame(rng *rand.Rand) *rules.Game {
	size := puzzle.Size{Width: 2 + rng.IntN(6), Height: 3 + rng.IntN(5)}
	goal, _ := puzzle.NewBoard(size, rng.Perm(size.Cells()))
	var r puzzle.Rules
	for _, tile := range rng.Perm(size.Cells() - 1)[:1+rng.IntN(size.Cells()/3)] {
		r.Lock = append(r.Lock, tile+1)
	}
	if rng.IntN(3) == 0 {
		r.Open = rng.Perm(size.Cells())[:1+rng.IntN(size.Cells())]
	}
	for tile, alike := 1, rng.IntN(4) == 0; alike && tile < size.Cells(); tile++ {
		if r.Labels = append(r.Labels, tile); !slices.Contains(r.Lock, tile) {
			r.Labels[tile-1] = 100 + rng.IntN(5)
		}
	}
	game, _ := rules.New(r, goal)
	return game
}

func TestEveryBoardIsSolvedWhateverTheBudget(t *testing.T) {
	rng, count := rand.New(rand.NewPCG(1, 2)), 100
	if testutil.All() {
		count = 1000
	}
	for range count {
		game := randomGame(rng)
		board := game.Random(rng)
		s := Start(board, game, nodes(30000))
		first := s.State
		mustSolve(t, game, board, first.Best)
		mustSolve(t, game, board, s.finish(s.directions[0], nil))
		s.Improve()
		mustSolve(t, game, board, s.State.Best)
		if last := s.State; len(last.Best) > len(first.Best) || len(last.Best) < last.Bound {
			t.Fatalf("%v under %v: %d moves became %d, with a bound of %d", board, game, len(first.Best), len(last.Best), last.Bound)
		}
	}
}

func TestMazesWithoutASquareAreFinished(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct {
		width, height int
		lock          []int
	}{
		{5, 3, []int{7, 9}},
		{5, 5, []int{7, 9, 17, 19}},
		{6, 6, []int{8, 9, 10, 11, 14, 15, 16, 17, 26, 27, 28, 29}},
		{7, 7, []int{9, 11, 13, 23, 25, 27, 37, 39, 41}},
		{8, 8, []int{10, 11, 12, 14, 15, 18, 19, 20, 22, 23, 34, 35, 36, 37, 38, 39, 42, 47, 50, 51, 52, 53, 54, 55}},
	} {
		goal, _ := puzzle.Goal("last", puzzle.Size{Width: c.width, Height: c.height})
		game, _ := rules.New(puzzle.Rules{Lock: c.lock}, goal)
		for range 3 {
			board := game.Random(rng)
			mustSolve(t, game, board, Start(board, game, nodes(1)).State.Best)
		}
	}
}
