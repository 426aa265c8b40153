package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/report"
	"taquin/internal/grid/rules"
	"taquin/internal/table/colour"
	"taquin/internal/table/pattern"
	"taquin/internal/text"
)

type censusFlags struct {
	common cli.Common
}

func newCensusCommand() *cobra.Command {
	f := new(censusFlags)
	cmd := &cobra.Command{
		Use:   "census",
		Short: "Count the boards at each distance from the goal",
		Long:  fmt.Sprintf("Count the boards at each distance from the goal, on up to %d cells.\nEach line gives a depth and its number of states.", pattern.MaxCensusCells),
		Example: `  solve census --size 3x3
  solve census --size 4x3 --goal snail --format csv
  solve census --size 3x3 --metric mtm`,
		Args: cobra.NoArgs,
		RunE: f.run,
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

func (r censusRow) Cells() []string {
	return []string{strconv.Itoa(r.Depth), strconv.FormatUint(r.States, 10)}
}

func (f *censusFlags) run(cmd *cobra.Command, _ []string) error {
	goal, given, err := f.common.SoleGame()
	if err != nil {
		return err
	}
	game, _ := rules.New(given, goal) // SoleGame has checked them
	if refused := game.Kind & (rules.Costs | rules.OpenCells | rules.Walls); refused != 0 {
		return cli.Usage(refused.Refusal("a census"))
	}
	if size := goal.Size(); size.Cells() > pattern.MaxCensusCells {
		return cli.Usagef("a census takes boards of up to %d cells, such as --size 4x3, and %v has %d", pattern.MaxCensusCells, size, size.Cells())
	}
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	for _, flag := range []string{"partition", "blank"} {
		if cmd.Flags().Changed(flag) {
			cli.WarnUnused(cmd, progress, flag, "on a census")
		}
	}
	job := progress.Start("boards", 0)
	var counts []uint64
	if game.Kind != 0 {
		counts, err = colour.Census(cmd.Context(), game, f.common.Threads, job.Set)
	} else {
		counts, err = pattern.Census(cmd.Context(), goal.Size(), goal.Blank(), f.common.Threads, job.Set)
	}
	job.End()
	if err != nil {
		return err
	}
	out := report.NewRows(cmd.OutOrStdout(), f.common.Format, "depth", "states")
	var boards, moves uint64
	for depth, states := range counts {
		boards, moves = boards+states, moves+uint64(depth)*states
		if err := out.Write(censusRow{depth, states}); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	progress.Notify(fmt.Sprintf("solve: %s boards, at a mean distance of %.2f", text.Count(boards), float64(moves)/float64(boards)))
	return nil
}
