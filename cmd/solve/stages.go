package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/stages"
	"taquin/search"
)

func addStagesFlag(cmd *cobra.Command, plan *string, usage string) {
	parse := func(text string) (string, error) { return strings.ToLower(text), stages.Check(strings.ToLower(text)) }
	cli.Flag(cmd, plan, "stages", parse, usage+" by a `PLAN`: rows, fringe, or groups of tiles such as 1..4/5,9,13")
	cli.Complete(cmd, "stages", stages.Names())
}

// checkStagesFlags refuses the flags that speak of one search for the whole board.
func checkStagesFlags(cmd *cobra.Command) error {
	flags := cmd.Flags()
	for _, name := range []string{"all", "max-solutions", "best-moves", "trace", "save-tree", "partition", "blank", "checkpoint"} {
		if flags.Changed("stages") && flags.Changed(name) && !strings.EqualFold(flags.Lookup(name).Value.String(), "off") {
			return cli.Usagef("--stages does not take --%s, since each stage is a search of its own", name)
		}
	}
	return nil
}

func (s *solveRun) solveInStages(ctx context.Context, p input.Problem, options search.Options) (f found, err error) {
	plan, err := stages.New(s.stages, p.Goal, p.Rules)
	if err == nil {
		f.Result, f.stages, err = plan.Solve(ctx, s.solver, p.Board, options)
	}
	return f, err
}
