package main

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/text"
)

type forecastCommand struct{ listing }

var limitFlags = []string{"timeout", "max-nodes", "max-memory", "max-depth", "batch", "width", "promise"}

func newForecastCommand() *cobra.Command {
	f := new(forecastCommand)
	cmd := &cobra.Command{
		Use:   "forecast [BOARD...]",
		Short: "Say how long it will take to solve each board optimally",
		Long: `Say how many nodes and how long it will take to solve each board and to prove the answer
optimal, with these tables and threads on this machine. Boards are read as solve reads
them. Each takes some seconds.`,
		Example: `  solve scramble --size 5x5 | solve forecast
  solve forecast --file boards.txt --goal first --format json`,
		Args: cobra.ArbitraryArgs,
		RunE: f.runs(f.run),
	}
	f.addFlags(cmd, limitFlags)
	return cmd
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

func (r forecastFigures) describe() string {
	if r.HighNodes == r.LowNodes {
		return fmt.Sprintf("%s; the proof took %s, and %s nodes", text.Plural(r.Length, "move"), roughTime(r.ExpectedSeconds), cli.Rounded(r.ExpectedNodes))
	}
	return fmt.Sprintf("%d to %d moves; about %s (%s to %s), and %s nodes", r.LowerBound, r.Length,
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

func (f *forecastCommand) run(ctx context.Context, args []string) error {
	f.warnIfGiven("on a forecast, which is of the whole proof", limitFlags...)
	// One board at a time has all the threads, and so their pace.
	return f.list(ctx, args, 1, f.forecast,
		"lower_bound", "length", "expected_nodes", "low_nodes", "high_nodes", "expected_seconds", "low_seconds", "high_seconds")
}

func (f *forecastCommand) forecast(ctx context.Context, p input.Problem, row *listedRow) error {
	c, err := f.solver.Forecast(ctx, p.Board, p.Goal, f.search.Options(&f.common))
	if err != nil {
		return err
	}
	row.forecastFigures = &forecastFigures{
		c.LowerBound, c.Length, math.Round(c.Nodes.Expected), math.Round(c.Nodes.Low), math.Round(c.Nodes.High),
		c.Seconds.Expected, c.Seconds.Low, c.Seconds.High, c.Partition,
	}
	row.words = row.describe()
	return nil
}
