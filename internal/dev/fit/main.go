// Fit fits the weights of the quick search's score to the search's own answers.
// docs/quick.md describes the method, and recipe.go has the runs that made the stored weights.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/engine/quick/fitted"
	"taquin/internal/wholefile"
)

func main() {
	r := fitRun{shortest: 5, longest: 5, boards: 1000, width: 32, batch: 8, rate: 0.004}
	var dir, from string
	cmd := &cobra.Command{
		Use: "fit SET", Short: "Fit a set of weights for the quick search, and store it under the name SET", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if r.shortest > r.longest {
				return cli.Usage(errors.New("--shortest is more than --longest"))
			}
			if !(r.rate > 0 && r.rate < 1) {
				return cli.Usage(errors.New("--rate must lie between 0 and 1"))
			}
			weights, err := readWeights(dir, from)
			if err != nil {
				return err
			}
			if err := r.fit(cmd.Context(), weights, cmd.OutOrStdout()); err != nil {
				return err
			}
			return wholefile.WriteBytes(filepath.Join(dir, args[0]), weights.Encode())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&dir, "dir", ".", "the `FOLDER` of the sets")
	flags.StringVar(&from, "from", "", "go on from the weights of `SET` (default: a convex Manhattan distance)")
	flags.Uint64Var(&r.seed, "seed", 1, "the seed of the boards")
	flags.BoolVar(&r.anyGoal, "any-goal", false, "give half of the goals a blank that may be anywhere, not only in a corner")
	flags.Float64Var(&r.rate, "rate", r.rate, "the size of the first step; the steps shrink to nothing")
	cli.Flag(cmd, &r.shortest, "shortest", cli.Between(2, fitted.MaxSide), "draw each side from `N`")
	cli.Flag(cmd, &r.longest, "longest", cli.Between(2, fitted.MaxSide), "draw each side up to `N`")
	cli.Flag(cmd, &r.boards, "boards", cli.Between(1, 1_000_000_000), "solve `N` boards")
	cli.Flag(cmd, &r.width, "width", cli.Between(2, 1_000_000), "solve them with a beam of `N`")
	cli.Flag(cmd, &r.batch, "batch", cli.Between(1, 1_000_000), "take a step after every `N` boards")
	os.Exit(cli.Main(cmd))
}

func readWeights(dir, set string) (fitted.Weights, error) {
	if set == "" {
		return convexDistance(), nil
	}
	path := filepath.Join(dir, set)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	weights, err := fitted.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return weights, nil
}

// convexDistance returns weights with which a narrow beam solves most 5x5 boards.
func convexDistance() fitted.Weights {
	weights := make(fitted.Weights, len(fitted.Terms()))
	for i, t := range fitted.Terms() {
		if t.Kind == fitted.Way {
			weights[i] = int32(fitted.Unit * (8*t.A.Steps() + 3*(t.A.X*t.A.X+t.A.Y*t.A.Y)) / 20)
		}
	}
	return weights
}
