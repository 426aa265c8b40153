package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/report"
	"taquin/internal/grid/rules"
	"taquin/internal/table/tableset"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

type estimateFlags struct{ listingFlags }

var searchOnlyFlags = []string{"algorithm", "max-nodes", "max-memory", "max-depth", "weight", "order", "prune", "batch", "width", "promise"}

// boardsPerRequest is how many boards may wait for an external heuristic, and so share a request.
const boardsPerRequest = 256

func newEstimateCommand() *cobra.Command {
	f := new(estimateFlags)
	cmd := &cobra.Command{
		Use:   "estimate [BOARD...]",
		Short: "Give a heuristic's value for each board, without searching",
		Long: `Give a heuristic's value for each board, without searching. Boards are read as solve
reads them. Each line gives the id, the board and the value, h0.

Without --partition, pdb has the recommended tables, whatever is stored.`,
		Example: `  solve estimate --heuristic manhattan "8 6 7/2 5 4/3 0 1"
  solve estimate --heuristic pdb:6-6-3 --file boards.txt --format csv`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	f.add(cmd, searchOnlyFlags)
	cmd.Flags().Lookup("timeout").Usage = "give an external heuristic `TIME` for each reply"
	return cmd
}

type estimateRow struct {
	report.Asked
	// H0 is nil if the board is refused.
	H0 *float64 `json:"h0"`
	refusal
}

func (r estimateRow) String() string { return fmt.Sprintf("%s\t%v\t%v", r.ID, r.Line(), *r.H0) }

func (r estimateRow) Cells() []string {
	var value string
	if r.H0 != nil {
		value = strconv.FormatFloat(*r.H0, 'f', -1, 64)
	}
	return r.Row(value, string(r.Status), text.Cell(r.Message))
}

func (f *estimateFlags) run(cmd *cobra.Command, args []string) error {
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	options := f.search.Options(&f.common)
	options.Algorithm, options.Weight, options.Batch, options.Width = search.IDA, 0, 0, 0
	warnIfGiven(cmd, progress, "without a search", searchOnlyFlags...)
	request, workers := cli.Request(options), boardsPerRequest
	if !request.Heuristic.Batched() {
		workers = f.common.Threads
		warnIfGiven(cmd, progress, "without a search or an external heuristic", "timeout")
	}
	e := &estimator{solver: f.common.Solver(f.common.Store(progress), progress), options: options}
	e.usesTables = request.Heuristic.UsesTables()
	if !e.usesTables {
		warnIfGiven(cmd, progress, "on a heuristic without tables", "partition", "blank", "mirror")
	}
	return f.list(cmd, args, progress, workers, e.estimate, "h0")
}

type estimator struct {
	solver     *search.Solver
	options    search.Options
	usesTables bool
	last       atomic.Pointer[goalOptions]
}

type goalOptions struct {
	goal    puzzle.Board
	options search.Options
}

// optionsFor names the tables. Left to the solver, a value would depend on which happen to be stored.
func (e *estimator) optionsFor(goal puzzle.Board) search.Options {
	if !e.usesTables || e.options.Partition != "" {
		return e.options
	}
	last := e.last.Load()
	if last == nil || !last.goal.Equal(goal) {
		last = &goalOptions{goal, e.options}
		if set, err := tableset.Fix(rules.Usual(goal), tableset.Choice{}); err == nil { // else the solver reports it
			last.options.Partition = set.Name
		}
		e.last.Store(last)
	}
	return last.options
}

func (e *estimator) estimate(ctx context.Context, p input.Problem) (listedRow, error) {
	row := estimateRow{Asked: report.Ask(p.ID, p.Question), refusal: refusalOf(p, "solve estimate")}
	if row.Status != "" {
		return row, nil
	}
	_, value, err := e.solver.Estimate(ctx, p.Board, p.Goal, e.optionsFor(p.Goal))
	if errors.Is(err, search.ErrInvalid) {
		row.refusal = refusal{report.StatusInvalid, err.Error(), p.Place()}
		return row, nil
	}
	row.H0 = &value
	return row, err
}
