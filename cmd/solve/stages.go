package main

import (
	"strings"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/stages"
)

func addStagesFlag(cmd *cobra.Command, plan *string, usage string) {
	parse := func(text string) (string, error) { return strings.ToLower(text), stages.Check(strings.ToLower(text)) }
	cli.Flag(cmd, plan, "stages", parse, usage+" by a `PLAN`: rows, fringe, or groups of tiles such as 1..4/5,9,13")
	cli.Complete(cmd, "stages", stages.Names())
}

// checkStagesFlags refuses the flags that speak of one search for the whole board.
func (c *command) checkStagesFlags() error {
	for _, name := range []string{"all", "max-solutions", "best-moves", "trace", "save-tree", "partition", "blank", "checkpoint"} {
		if c.given("stages") && c.given(name) && !strings.EqualFold(c.cmd.Flag(name).Value.String(), "off") {
			return cli.Usagef("--stages does not take --%s, since each stage is a search of its own", name)
		}
	}
	return nil
}

// planFor returns nil if --stages is not given.
func planFor(plan string, p input.Problem) (*stages.Plan, error) {
	if plan == "" {
		return nil, nil
	}
	return stages.New(plan, p.Goal, p.Rules)
}
