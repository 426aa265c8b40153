package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"taquin/data"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// RuleFlags are the flags of the rules. They are zero for a command that has only the usual ones.
type RuleFlags struct {
	// Rules has the metric and the cost. The rest depends on the board and its goal.
	Rules puzzle.Rules

	alike bool
	lock  string
}

// AddRuleFlags gives cmd --metric, --cost, --alike and --lock.
func (r *RuleFlags) AddRuleFlags(cmd *cobra.Command) {
	Choice(cmd, &r.Rules.Metric, "metric", []puzzle.Metric{puzzle.SingleTile, puzzle.MultiTile}, "`WHAT` counts as a move, one tile (the default) or any slide along a row or column")
	Flag(cmd, &r.Rules.Cost, "cost", parseCost, "the `COST` of a tile's move: unit, heavy (its number), inverse (1 over that), or a list such as 3,1,4 (default unit)")
	Complete(cmd, "cost", rules.CostNames())
	cmd.Flags().BoolVar(&r.alike, "alike", false, "let tiles with the same number be interchangeable")
	List(cmd, &r.lock, "lock", parseLock, "these `TILES` may not move, as in 5 or 1..4,9")
	goal := cmd.Flags().Lookup("goal")
	if goal != nil {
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

func parseLock(text string) (string, error) {
	_, err := rules.ParseLock(text)
	return text, err
}

// Reading returns what the flags say of every question.
func (c *Common) Reading() data.Options {
	return data.Options{Size: c.Size, Goal: c.Goal, DefaultGoal: "last", Metric: c.Rules.Metric, Cost: c.Rules.Cost, Alike: c.alike, Lock: c.lock}
}

// SoleGame returns the goal and the rules of a command that reads no board. The size is that of
// --size, else that of a board given as --goal, else 4x4. Alike tiles are those of the goal.
func (c *Common) SoleGame() (puzzle.Board, puzzle.Rules, error) {
	options := c.Reading()
	asked, err := data.ParseGoal(options)
	if err != nil && c.Size == (puzzle.Size{}) && !strings.ContainsAny(c.Goal, "0123456789") {
		options.Size = puzzle.Size{Width: 4, Height: 4}
		asked, err = data.ParseGoal(options)
	}
	if err != nil {
		return puzzle.Board{}, puzzle.Rules{}, Usagef("--goal: %s", strings.TrimPrefix(Worded(err).Error(), "goal: "))
	}
	_, err = rules.New(asked.Rules, asked.Goal)
	return asked.Goal, asked.Rules, Usage(err)
}

// SoleGoal is [Common.SoleGame] for a command that has only the usual rules.
func (c *Common) SoleGoal(cmd *cobra.Command) (puzzle.Board, error) {
	goal, given, err := c.SoleGame()
	if err == nil && rules.KindOf(given) != 0 {
		err = Usage(rules.KindOf(given).Refusal(cmd.CommandPath()))
	}
	return goal, err
}

// Worded makes an error of the reader name flags. Other errors stay as they are.
func Worded(err error) error {
	fault, is := errors.AsType[*data.Error](err)
	if !is {
		return err
	}
	return errors.New(strings.Replace(err.Error(), fault.Error(), fault.Message(func(option string) string { return "--" + option }), 1))
}
