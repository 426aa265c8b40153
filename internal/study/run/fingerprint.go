package run

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// fixedBoards returns some uniform boards, and those of a random walk from the goal,
// where no uniform board lies but every search ends.
func (r *runner) fixedBoards() []puzzle.Board {
	const uniform, steps = 64, 128
	boards, walker, rng := append(r.uniform(uniform, 0), r.Goal), r.Goal, rand.New(rand.NewPCG(0, 0))
	for range steps {
		next, err := r.game.Apply(walker, puzzle.Move(rng.IntN(4)))
		if err == nil {
			boards, walker = append(boards, next), next
		}
	}
	return boards
}

// fingerprint returns a digest of a supplied heuristic's values on some fixed boards. A name
// or a command would not tell that a model has changed since the study was interrupted.
func (r *runner) fingerprint(ctx context.Context, s *row, term heuristic.Term) (string, error) {
	estimator, err := heuristic.Spec{term}.New(ctx, r.game, nil)
	if err != nil {
		return "", err
	}
	boards, exact := r.fixedBoards(), heuristic.ExactOf(estimator)
	lines := make([]string, len(boards))
	err = r.eachAsking(ctx, s, "identifying "+term.Name, len(boards), func(_ context.Context, i int) error {
		memo := make([]byte, estimator.MemoSize())
		value, err := estimator.Estimate(grid.Tiles(boards[i]), memo)
		lines[i] = fmt.Sprintln(value)
		if exact != nil {
			lines[i] += fmt.Sprintf("%.3f\n", exact(value, memo)) // a GPU's last digits vary
		}
		return err
	})
	return fmt.Sprintf("values-%016x", xxhash.Sum64String(strings.Join(lines, ""))), err
}
