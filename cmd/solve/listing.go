package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/report"
	"taquin/internal/batch"
	"taquin/internal/grid"
	"taquin/internal/text"
	"taquin/search"
)

// listing is a command that reads boards as solve does, and gives figures for each in place of moves.
type listing struct {
	command
	// blank is the row of a board that has no figures.
	blank listedRow
}

// addFlags hides the flags that are taken only so that a command of solve can be reused as it is.
func (f *listing) addFlags(cmd *cobra.Command, hidden []string) {
	f.input.AddFlags(cmd)
	f.common.AddFlags(cmd)
	f.search.AddFlags(cmd)
	for _, flag := range hidden {
		cmd.Flag(flag).Hidden = true
	}
}

// listedRow has one command's figures, or else a status that says why not.
type listedRow struct {
	report.Asked
	*estimateFigures
	*forecastFigures
	Status  search.Status `json:"status,omitempty"`
	Message string        `json:"message,omitempty"`

	// words are the figures as text, or the warning that a board has none.
	words string
}

func (r listedRow) String() string { return r.ID + "\t" + r.Line() + "\t" + r.words }

// figure fills in the figures of a row, and their words.
type figure func(context.Context, input.Problem, *listedRow) error

// rowOf gives figures to a solvable board that has tables, under the usual rules.
func (f *listing) rowOf(ctx context.Context, p input.Problem, fill figure) (listedRow, error) {
	row := f.blank
	row.Asked = report.Ask(p.ID, p.Question)
	refused := func(status search.Status, place, message string) (listedRow, error) {
		row.Status, row.Message, row.words = status, message, place+message
		return row, nil
	}
	if p.Err != nil {
		return refused(report.StatusInvalid, p.Prefix(), p.Err.Error())
	}
	if p.Game.Kind != 0 {
		return refused(report.StatusInvalid, p.Place(), p.Game.Kind.Refusal(f.cmd.CommandPath()).Error())
	}
	if err := grid.Check(p.Goal.Size()); err != nil {
		return refused(report.StatusInvalid, p.Place(), err.Error())
	}
	reason := p.Game.WhyUnsolvable(p.Board)
	if reason != "" {
		return refused(search.StatusUnsolvable, p.Place(), "the board is unsolvable: "+reason)
	}
	err := fill(ctx, p, &row)
	if errors.Is(err, search.ErrInvalid) {
		return refused(report.StatusInvalid, p.Place(), err.Error())
	}
	return row, err
}

// list writes a row for each board, with the columns of its figures before the status and the message.
func (f *listing) list(ctx context.Context, args []string, workers int, fill figure, columns ...string) error {
	boards, err := f.input.Open(f.cmd, args, &f.common, f.progress)
	if err != nil {
		return err
	}
	cli.WarnOfReplacedFlags(f.cmd, f.progress, f.search.Options(&f.common))
	exit := cli.ExitDone
	out := report.NewRows(f.out, f.common.Format, report.Header(append(columns, "status", "message")...)...)
	err = batch.Pipeline[input.Problem, listedRow]{
		Workers: workers, Flush: out.Flush,
		Work: func(ctx context.Context, p input.Problem) (listedRow, error) { return f.rowOf(ctx, p, fill) },
		Emit: func(row listedRow) (err error) {
			if row.Status == "" || f.common.Format != text.Plain {
				err = out.Write(row)
			}
			exit = exit.Join(cli.ExitOf(row.Status))
			if row.Status != "" {
				err = cmp.Or(err, out.Flush())
				f.warn(row.words)
			}
			return err
		},
	}.Run(ctx, boards)
	return cmp.Or(err, out.Flush(), exit.Err())
}
