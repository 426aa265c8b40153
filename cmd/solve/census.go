package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/report"
	"taquin/internal/grid/rules"
	"taquin/internal/table/colour"
	"taquin/internal/table/pattern"
	"taquin/internal/text"
)

type censusCommand struct{ command }

func newCensusCommand() *cobra.Command {
	f := new(censusCommand)
	cmd := &cobra.Command{
		Use:   "census",
		Short: "Count the boards at each distance from the goal",
		Long:  fmt.Sprintf("Count the boards at each distance from the goal, on up to %d cells.\nEach line gives a depth and its number of states.", pattern.MaxCensusCells),
		Example: `  solve census --size 3x3
  solve census --size 4x3 --goal snail --format csv
  solve census --size 3x3 --metric mtm`,
		Args: cobra.NoArgs,
		RunE: f.runs(f.run),
	}
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	return cmd
}

type censusRow struct {
	Depth  int    `json:"depth"`
	States uint64 `json:"states"`
}

func (r censusRow) String() string { return fmt.Sprint(r.Depth, r.States) }

func (f *censusCommand) run(ctx context.Context, _ []string) error {
	game, _, err := f.common.SoleGame()
	if err != nil {
		return err
	}
	refused := game.Kind & (rules.Costs | rules.OpenCells | rules.Walls)
	if refused != 0 {
		return cli.Usage(refused.Refusal("a census"))
	}
	size := game.Goal.Size()
	if size.Cells() > pattern.MaxCensusCells {
		return cli.Usagef("a census takes boards of up to %d cells, such as --size 4x3, and %v has %d", pattern.MaxCensusCells, size, size.Cells())
	}
	f.warnIfGiven("on a census", "partition", "blank")
	job := f.progress.Start("boards")
	var counts []uint64
	if game.Kind != 0 {
		counts, err = colour.Census(ctx, game, f.common.Threads, job.Set)
	} else {
		counts, err = pattern.Census(ctx, size, game.Goal.Blank(), f.common.Threads, job.Set)
	}
	job.End()
	if err != nil {
		return err
	}
	rows := make([]censusRow, len(counts))
	var boards, moves uint64
	for depth, states := range counts {
		rows[depth] = censusRow{depth, states}
		boards, moves = boards+states, moves+uint64(depth)*states
	}
	if err := report.WriteAll(f.out, f.common.Format, []string{"depth", "states"}, rows...); err != nil {
		return err
	}
	f.warn(fmt.Sprintf("%s boards, at a mean distance of %.2f", text.Count(boards), float64(moves)/float64(boards)))
	return nil
}
