package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/report"
	"taquin/internal/text"
	"taquin/search"
)

type forecastFlags struct{ listingFlags }

var limitFlags = []string{"timeout", "max-nodes", "max-memory", "max-depth", "batch", "width", "promise"}

func newForecastCommand() *cobra.Command {
	f := new(forecastFlags)
	cmd := &cobra.Command{
		Use:   "forecast [BOARD...]",
		Short: "Say how long it will take to solve each board optimally",
		Long: `Say how many nodes and how long it will take to solve each board and to prove the answer
optimal, with these tables and threads on this machine. Boards are read as solve reads
them. Each takes some seconds.`,
		Example: `  solve scramble --size 5x5 | solve forecast
  solve forecast --file boards.txt --goal first --format json`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	f.add(cmd, limitFlags)
	return cmd
}

type forecastRow struct {
	report.Asked
	*forecastFigures
	refusal
}

type forecastFigures struct {
	LowerBound      int     `json:"lower_bound"`
	Length          int     `json:"length"`
	ExpectedNodes   float64 `json:"expected_nodes"`
	LowNodes        float64 `json:"low_nodes"`
	HighNodes       float64 `json:"high_nodes"`
	ExpectedSeconds float64 `json:"expected_seconds"`
	LowSeconds      float64 `json:"low_seconds"`
	HighSeconds     float64 `json:"high_seconds"`
	Partition       string  `json:"partition"`
}

var forecastColumns = []string{
	"lower_bound", "length", "expected_nodes", "low_nodes", "high_nodes", "expected_seconds", "low_seconds", "high_seconds",
}

func (r forecastRow) String() string {
	if r.HighNodes == r.LowNodes {
		return fmt.Sprintf("%s\t%v\t%d moves; the proof took %s, and %s nodes", r.ID, r.Line(), r.Length, roughTime(r.ExpectedSeconds), cli.Rounded(r.ExpectedNodes))
	}
	return fmt.Sprintf("%s\t%v\t%d to %d moves; about %s (%s to %s), and %s nodes", r.ID, r.Line(), r.LowerBound, r.Length,
		roughTime(r.ExpectedSeconds), roughTime(r.LowSeconds), roughTime(r.HighSeconds), cli.Rounded(r.ExpectedNodes))
}

// roughTime takes the largest unit of which there are two. A proof can take longer than a time.Duration holds.
func roughTime(seconds float64) string {
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"years", 365.25 * 86400}, {"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}} {
		if seconds >= 2*unit.seconds {
			return fmt.Sprintf("%.0f %s", seconds/unit.seconds, unit.name)
		}
	}
	return fmt.Sprintf("%.0f ms", math.Ceil(1000*seconds))
}

func (r forecastRow) Cells() []string {
	cells := make([]string, len(forecastColumns))
	if f := r.forecastFigures; f != nil {
		for i, figure := range []float64{
			float64(f.LowerBound), float64(f.Length), f.ExpectedNodes, f.LowNodes, f.HighNodes, f.ExpectedSeconds, f.LowSeconds, f.HighSeconds,
		} {
			cells[i] = strconv.FormatFloat(figure, 'f', -1, 64)
		}
	}
	return r.Row(append(cells, string(r.Status), text.Cell(r.Message))...)
}

func (f *forecastFlags) run(cmd *cobra.Command, args []string) error {
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	warnIfGiven(cmd, progress, "on a forecast, which is of the whole proof", limitFlags...)
	solver, options := f.common.Solver(f.common.Store(progress), progress), f.search.Options(&f.common)
	work := func(ctx context.Context, p input.Problem) (listedRow, error) {
		return forecast(ctx, solver, options, p)
	}
	// One board at a time has all the threads, and so their pace.
	return f.list(cmd, args, progress, 1, work, forecastColumns...)
}

func forecast(ctx context.Context, solver *search.Solver, options search.Options, p input.Problem) (forecastRow, error) {
	row := forecastRow{Asked: report.Ask(p.ID, p.Question), refusal: refusalOf(p, "solve forecast")}
	if row.Status != "" {
		return row, nil
	}
	f, err := solver.Forecast(ctx, p.Board, p.Goal, options)
	if errors.Is(err, search.ErrInvalid) {
		row.refusal = refusal{report.StatusInvalid, err.Error(), p.Place()}
		return row, nil
	}
	row.forecastFigures = &forecastFigures{
		f.LowerBound, f.Length, math.Round(f.Nodes.Expected), math.Round(f.Nodes.Low), math.Round(f.Nodes.High),
		f.Seconds.Expected, f.Seconds.Low, f.Seconds.High, f.Partition,
	}
	return row, err
}
