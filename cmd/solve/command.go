package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"taquin/data"
	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/batch"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/pdb"
	"taquin/search"
)

// command is what all subcommands have: the shared flags, of which each adds those it takes, and the means of a run.
type command struct {
	common cli.Common
	search cli.Search
	input  input.Flags

	cmd      *cobra.Command
	progress *cli.Progress
	out      io.Writer
	store    *pdb.Store
	solver   *search.Solver
}

// runs returns the RunE of some work, for which it sets the means up.
func (c *command) runs(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c.cmd, c.progress = cmd, cli.NewProgress(cmd.ErrOrStderr())
		defer c.progress.Close()
		c.out, c.store = c.progress.Results(cmd.OutOrStdout()), c.common.Store(c.progress)
		c.solver = search.NewSolver(search.Config{Threads: c.common.Threads, Tables: c.store, CancelLoads: true, Notify: c.progress.Notify})
		return work(cmd.Context(), args)
	}
}

func (c *command) given(flag string) bool { return c.cmd.Flags().Changed(flag) }

func (c *command) warn(message string) { c.progress.Notify("solve: " + text.Printable(message)) }

// warnIfGiven says of flags that they have no effect, and where or when.
func (c *command) warnIfGiven(circumstance string, flags ...string) {
	for _, flag := range flags {
		if c.given(flag) {
			cli.WarnUnused(c.cmd, c.progress, flag, circumstance)
		}
	}
}

// tables returns the options of a search that heeds only the flags of the tables.
func (c *command) tables() search.Options {
	return search.Options{Partition: c.common.Partition, Kind: c.common.Kind}
}

// notABoard is the fault of a text that gave no board at all.
type notABoard struct{ error }

// readAll gives each board to take. It refuses an input that has none, or a faulty one.
func (c *command) readAll(ctx context.Context, args []string, take func(input.Problem) error) error {
	boards, err := c.input.Open(c.cmd, args, &c.common, c.progress)
	if err != nil {
		return err
	}
	empty := cli.Usagef("the input holds no board")
	err = batch.Read(ctx, boards, func(p input.Problem) error {
		empty = nil
		if p.Err == nil {
			return take(p)
		}
		fault := fmt.Errorf("%s%w", p.Prefix(), p.Err)
		if p.Board.Size().Cells() == 0 {
			fault = notABoard{fault}
		}
		return cli.Usage(fault)
	})
	return cmp.Or(err, empty)
}

// readOne reads an input that must be a single board.
func (c *command) readOne(ctx context.Context, args []string) (sole input.Problem, err error) {
	err = c.readAll(ctx, args, func(p input.Problem) error {
		if p.Position > 1 {
			return cli.Usagef("%s takes one board, and the input has more; solve and solve study take many", c.cmd.Name())
		}
		sole = p
		return nil
	})
	return sole, err
}

// readSample returns the boards of --file and --set, which must all pose one problem. It
// refuses a faulty board, since leaving it out would change the sample unseen.
func (c *command) readSample(ctx context.Context, most int) (sample []data.Record, err error) {
	err = c.readAll(ctx, nil, func(p input.Problem) error {
		sample = append(sample, p.Record)
		first, what := sample[0], "a "+c.cmd.Name()
		switch {
		case !p.Goal.Equal(first.Goal):
			return cli.Usagef("%s%s has one size and one goal, but this board's goal is %v and the first's is %v", p.Place(), what, p.Goal, first.Goal)
		case !slices.Equal(p.Rules.Labels, first.Rules.Labels) || !slices.Equal(p.Rules.Open, first.Rules.Open) || rules.StatedOf(p.Rules).String() != rules.StatedOf(first.Rules).String():
			return cli.Usagef("%s%s has one set of rules, tiles and open cells, but this board's are not the first's", p.Place(), what)
		case len(sample) > most:
			return cli.Usagef("%s%s takes at most %d boards", p.Place(), what, most)
		}
		reason := p.Game.WhyUnsolvable(p.Board)
		if reason != "" {
			c.warn(p.Place() + "the board is unsolvable: " + reason)
			return cli.ExitUnsolvable
		}
		return nil
	})
	return sample, err
}
