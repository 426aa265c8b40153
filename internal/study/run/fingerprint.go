package run

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/grid"
	"taquin/internal/heuristic"
)

const fingerprintBoards = 64

// fingerprint adds to a row's digests one of each supplied heuristic's values on some fixed boards.
// A name or a command would not tell that a model has changed since the study was interrupted.
func (r *runner) fingerprint(ctx context.Context, s *row) error {
	for _, term := range s.spec {
		if term.Supplied == nil {
			continue
		}
		estimator, err := heuristic.Spec{term}.New(ctx, r.game, nil)
		if err != nil {
			return err
		}
		rng, boards := rand.New(rand.NewPCG(0, 0)), make([][]uint8, fingerprintBoards)
		for i := range boards {
			boards[i] = grid.Tiles(r.game.Random(rng))
		}
		size := estimator.MemoSize()
		values, memos := make([]int, len(boards)), make([]byte, len(boards)*size)
		if err := heuristic.EstimateAll(estimator, boards, values, memos); err != nil {
			return err
		}
		digest, exact := xxhash.New(), heuristic.ExactOf(estimator)
		for i, value := range values {
			fmt.Fprintln(digest, value)
			if exact != nil {
				fmt.Fprintf(digest, "%.3f\n", exact(value, memos[i*size:])) // a GPU's last digits vary
			}
		}
		s.Digests = append(s.Digests, fmt.Sprintf("values-%016x", digest.Sum64()))
	}
	return nil
}
