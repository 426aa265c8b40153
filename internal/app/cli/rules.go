package cli

import (
	"cmp"
	"errors"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"taquin/data"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// RuleFlags are the flags of the rules. They are zero for a command that has only the usual ones.
type RuleFlags struct {
	// Rules has the metric and the cost. The rest depends on the board and its goal.
	Rules puzzle.Rules

	alike, openCells bool
}

// AddRuleFlags gives cmd --metric, --cost and --alike, and lets its goal have open cells.
func (r *RuleFlags) AddRuleFlags(cmd *cobra.Command) {
	r.openCells = true
	Choice(cmd, &r.Rules.Metric, "metric", []puzzle.Metric{puzzle.SingleTile, puzzle.MultiTile}, "`WHAT` counts as a move, one tile (the default) or any slide along a row or column")
	Flag(cmd, &r.Rules.Cost, "cost", parseCost, "the `COST` of a tile's move: unit, heavy (its number), inverse (1 over that), or a list such as 3,1,4 (default unit)")
	Complete(cmd, "cost", rules.CostNames())
	cmd.Flags().BoolVar(&r.alike, "alike", false, "let tiles with the same number be interchangeable")
	if goal := cmd.Flags().Lookup("goal"); goal != nil {
		goal.Usage = strings.Replace(goal.Usage, "any board", "any board, with * in cells that are left open", 1)
	}
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := rules.Check(r.Rules); err != nil {
			return Usage(err)
		}
		return run(cmd, args)
	}
}

func parseCost(text string) (string, error) {
	if text == "" {
		return "", errors.New("it must be unit, heavy, inverse or a list such as 3,1,4")
	}
	return text, rules.Check(puzzle.Rules{Cost: text})
}

// Reading returns the options under which boards and goals are read.
func (r *RuleFlags) Reading(size puzzle.Size) data.Options {
	return data.Options{Size: size, Alike: r.alike, OpenCells: r.openCells}
}

// GoalLabelsFor is [Common.GoalFor] with the goal's cells as they are written. They are nil for a name, and where they can add nothing.
func (c *Common) GoalLabelsFor(size puzzle.Size) (puzzle.Board, []int, error) {
	goal, labels, err := data.ParseGoalLabels(cmp.Or(c.Goal, "last"), c.Reading(size))
	if err != nil {
		return puzzle.Board{}, nil, Usagef("--goal: %s", strings.TrimPrefix(err.Error(), "goal: "))
	}
	if labels == nil && c.alike && strings.ContainsFunc(c.Goal, unicode.IsDigit) {
		labels = goal.Tiles()
	}
	return goal, labels, nil
}

// SoleGame is [Common.SoleGoal] with the whole rules. Alike tiles are those of the goal.
func (c *Common) SoleGame() (puzzle.Board, puzzle.Rules, error) {
	goal, err := c.SoleGoal()
	if err != nil {
		return goal, c.Rules, err
	}
	_, labels, _ := c.GoalLabelsFor(goal.Size()) // SoleGoal has read them
	goal, whole, err := rules.OfGoal(goal, labels).Under(c.Rules)
	if err == nil {
		_, err = rules.New(whole, goal)
	}
	return goal, whole, Usage(err)
}
