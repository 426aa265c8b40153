package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/report"
	"taquin/internal/batch"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

// listingFlags are those of a command that reads boards as solve does, and gives figures for each in place of moves.
type listingFlags struct {
	common cli.Common
	search cli.Search
	input  input.Flags
}

// add hides the flags that are taken only so that a command of solve can be reused as it is.
func (f *listingFlags) add(cmd *cobra.Command, hidden []string) {
	f.input.AddFlags(cmd)
	f.common.AddFlags(cmd)
	f.search.AddFlags(cmd)
	for _, flag := range hidden {
		cmd.Flags().Lookup(flag).Hidden = true
	}
}

func warnIfGiven(cmd *cobra.Command, progress *cli.Progress, circumstance string, flags ...string) {
	for _, flag := range flags {
		if cmd.Flags().Changed(flag) {
			cli.WarnUnused(cmd, progress, flag, circumstance)
		}
	}
}

// refusal says why a row has no figures. It is zero if the row has them.
type refusal struct {
	Status  search.Status `json:"status,omitempty"`
	Message string        `json:"message,omitempty"`

	place string
}

func (r refusal) refused() refusal { return r }

// refusalOf admits a solvable board that has tables, under the usual rules.
func refusalOf(p input.Problem, command string) refusal {
	if p.Err != nil {
		return refusal{report.StatusInvalid, p.Err.Error(), p.Prefix()}
	}
	if kind := rules.KindOf(p.Rules); kind != 0 {
		return refusal{report.StatusInvalid, kind.Refusal(command).Error(), p.Place()}
	}
	if err := grid.Check(p.Goal.Size()); err != nil {
		return refusal{report.StatusInvalid, err.Error(), p.Place()}
	}
	if reason := puzzle.WhyUnsolvable(p.Board, p.Goal); reason != "" {
		return refusal{search.StatusUnsolvable, "the board is unsolvable: " + reason, p.Place()}
	}
	return refusal{}
}

type listedRow interface {
	report.Row
	refused() refusal
}

// list writes a row for each board, with some columns of its own before the status and the message.
func (f *listingFlags) list(cmd *cobra.Command, args []string, progress *cli.Progress, workers int,
	work func(context.Context, input.Problem) (listedRow, error), columns ...string) error {
	boards, err := f.input.Open(cmd, args, &f.common, progress)
	if err != nil {
		return err
	}
	exit := cli.ExitDone
	out := report.NewRows(progress.Results(cmd.OutOrStdout()), f.common.Format, report.Header(append(columns, "status", "message")...)...)
	err = batch.Pipeline[input.Problem, listedRow]{
		Workers: workers, Work: work, Flush: out.Flush,
		Emit: func(row listedRow) (err error) {
			r := row.refused()
			if r.Status == "" || f.common.Format != text.Plain {
				err = out.Write(row)
			}
			exit = exit.Join(cli.ExitOf(r.Status))
			if r.Status != "" {
				err = cmp.Or(err, out.Flush())
				progress.Notify("solve: " + text.Printable(r.place+r.Message))
			}
			return err
		},
	}.Run(cmd.Context(), boards)
	return cmp.Or(err, out.Flush(), exit.Err())
}
