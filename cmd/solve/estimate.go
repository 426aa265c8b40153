package main

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
	"taquin/search"
)

type estimateCommand struct {
	listing
	// last spares a batch with one goal from choosing its tables for each board.
	last atomic.Pointer[goalTables]
}

type goalTables struct {
	goal      puzzle.Board
	partition string
}

type estimateFigures struct {
	// H0 is nil if the board is refused.
	H0 *float64 `json:"h0"`
}

var searchOnlyFlags = []string{"algorithm", "max-nodes", "max-memory", "max-depth", "weight", "order", "prune", "batch", "width", "promise"}

// boardsPerRequest is how many boards may wait for an external heuristic, and so share a request.
const boardsPerRequest = 256

func newEstimateCommand() *cobra.Command {
	f := new(estimateCommand)
	cmd := &cobra.Command{
		Use:   "estimate [BOARD...]",
		Short: "Give a heuristic's value for each board, without searching",
		Long: `Give a heuristic's value for each board, without searching. Boards are read as solve
reads them. Each line gives the id, the board and the value, h0.

Without --partition, pdb has the recommended tables, whatever is stored.`,
		Example: `  solve estimate --heuristic manhattan "8 6 7/2 5 4/3 0 1"
  solve estimate --heuristic pdb:6-6-3 --file boards.txt --format csv`,
		Args: cobra.ArbitraryArgs,
		RunE: f.runs(f.run),
	}
	f.addFlags(cmd, searchOnlyFlags)
	cmd.Flags().Lookup("timeout").Usage = "give an external heuristic `TIME` for each reply"
	return cmd
}

func (f *estimateCommand) run(ctx context.Context, args []string) error {
	f.blank.estimateFigures = new(estimateFigures)
	options := f.search.Options(&f.common)
	options.Algorithm, options.Weight, options.Batch, options.Width = search.IDA, 0, 0, 0
	f.warnIfGiven("without a search", searchOnlyFlags...)
	spec, workers := cli.Request(options).Heuristic, boardsPerRequest
	if !spec.Batched() {
		workers = f.common.Threads
		f.warnIfGiven("without a search or an external heuristic", "timeout")
	}
	if !spec.UsesTables() {
		f.warnIfGiven("on a heuristic without tables", "partition", "blank", "mirror")
	}
	return f.list(ctx, args, workers, func(ctx context.Context, p input.Problem, row *listedRow) error {
		options := options
		if spec.UsesTables() && options.Partition == "" {
			options.Partition = f.recommended(p.Game)
		}
		_, value, err := f.solver.Estimate(ctx, p.Board, p.Goal, options)
		if err == nil {
			row.estimateFigures, row.words = &estimateFigures{&value}, fmt.Sprint(value)
		}
		return err
	}, "h0")
}

// recommended names the tables. Left to the solver, a value would depend on which happen to be stored.
func (f *estimateCommand) recommended(game *rules.Game) string {
	last := f.last.Load()
	if last == nil || !last.goal.Equal(game.Goal) {
		last = &goalTables{goal: game.Goal}
		set, err := tableset.Fix(game, tableset.Choice{})
		if err == nil { // else the solver reports it
			last.partition = set.Name
		}
		f.last.Store(last)
	}
	return last.partition
}
