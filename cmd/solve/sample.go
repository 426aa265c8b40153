package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"taquin/data"
	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/batch"
	"taquin/internal/grid/rules"
)

// readSample returns the boards of --file and --set, which must all pose one problem. It
// refuses a faulty board, since leaving it out would change the sample unseen.
func readSample(cmd *cobra.Command, flags *input.Flags, common *cli.Common, progress *cli.Progress, most int) (sample []data.Record, err error) {
	boards, err := flags.Open(cmd, nil, common, progress)
	if err != nil {
		return nil, err
	}
	err = batch.Read(cmd.Context(), boards, func(p input.Problem) error {
		sample = append(sample, p.Record)
		first, what := sample[0], "a "+cmd.Name()
		switch {
		case p.Err != nil:
			return cli.Usagef("%s%w", p.Prefix(), p.Err)
		case !p.Goal.Equal(first.Goal):
			return cli.Usagef("%s%s has one size and one goal, but this board's goal is %v and the first's is %v", p.Place(), what, p.Goal, first.Goal)
		case !slices.Equal(p.Rules.Labels, first.Rules.Labels) || !slices.Equal(p.Rules.Open, first.Rules.Open) || rules.StatedOf(p.Rules).String() != rules.StatedOf(first.Rules).String():
			return cli.Usagef("%s%s has one set of rules, tiles and open cells, but this board's are not the first's", p.Place(), what)
		case len(sample) > most:
			return cli.Usagef("%s%s takes at most %d boards", p.Place(), what, most)
		}
		game, err := p.Game()
		if err != nil {
			return cli.Usage(err)
		}
		if reason := game.WhyUnsolvable(p.Board); reason != "" {
			progress.Notify(fmt.Sprintf("solve: %sthe board is unsolvable: %s", p.Place(), reason))
			return cli.ExitUnsolvable
		}
		return nil
	})
	if err == nil && len(sample) == 0 {
		err = cli.Usagef("the input holds no board")
	}
	return sample, err
}
