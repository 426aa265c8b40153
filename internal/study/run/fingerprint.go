package run

import (
	"context"
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/grid"
	"taquin/internal/heuristic"
)

const fingerprintBoards = 64

// fingerprint returns a digest of a supplied heuristic's values on some fixed boards. A name
// or a command would not tell that a model has changed since the study was interrupted.
func (r *runner) fingerprint(ctx context.Context, s *row, term heuristic.Term) (string, error) {
	estimator, err := heuristic.Spec{term}.New(ctx, r.game, nil)
	if err != nil {
		return "", err
	}
	boards, lines, exact := r.uniform(fingerprintBoards, 0), make([]string, fingerprintBoards), heuristic.ExactOf(estimator)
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
