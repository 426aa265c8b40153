package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"taquin/data"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// AddRuleFlags gives a command that has the common flags --metric, --cost, --alike and --lock.
func (c *Common) AddRuleFlags(cmd *cobra.Command) {
	Choice(cmd, &c.metric, "metric", []puzzle.Metric{puzzle.SingleTile, puzzle.MultiTile}, "`WHAT` counts as a move, one tile (the default) or any slide along a row or column")
	Flag(cmd, &c.cost, "cost", parseCost, "the `COST` of a tile's move: unit, heavy (its number), inverse (1 over that), or a list such as 3,1,4 (default unit)")
	Complete(cmd, "cost", rules.CostNames())
	cmd.Flags().BoolVar(&c.alike, "alike", false, "let tiles with the same number be interchangeable")
	List(cmd, &c.lock, "lock", parseLock, "these `TILES` may not move, as in 5 or 1..4,9")
	goal := cmd.Flags().Lookup("goal")
	goal.Usage = strings.Replace(goal.Usage, "any board", "any board, with * in cells that are left open", 1)
	Before(cmd, func() error { return rules.Check(puzzle.Rules{Metric: c.metric, Cost: c.cost}) })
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
	return data.Options{Size: c.Size, Goal: c.Goal, DefaultGoal: "last", Metric: c.metric, Cost: c.cost, Alike: c.alike, Lock: c.lock}
}

// SoleGame returns the game and the rules of a command that reads no board. The size is that of
// --size, else that of a board given as --goal, else 4x4. Alike tiles are those of the goal.
func (c *Common) SoleGame() (*rules.Game, puzzle.Rules, error) {
	options := c.Reading()
	asked, err := data.ParseGoal(options)
	if err != nil && c.Size == (puzzle.Size{}) && !strings.ContainsAny(c.Goal, "0123456789") {
		options.Size = puzzle.Size{Width: 4, Height: 4}
		asked, err = data.ParseGoal(options)
	}
	if err != nil {
		return nil, puzzle.Rules{}, Usagef("--goal: %s", strings.TrimPrefix(Worded(err).Error(), "goal: "))
	}
	game, err := rules.New(asked.Rules, asked.Goal)
	return game, asked.Rules, Usage(err)
}

// SoleGoal is [Common.SoleGame] for a command that has only the usual rules.
func (c *Common) SoleGoal(cmd *cobra.Command) (puzzle.Board, error) {
	game, _, err := c.SoleGame()
	if err != nil {
		return puzzle.Board{}, err
	}
	if game.Kind != 0 {
		return puzzle.Board{}, Usage(game.Kind.Refusal(cmd.CommandPath()))
	}
	return game.Goal, nil
}

// Worded makes an error of the reader name flags. Other errors stay as they are.
func Worded(err error) error {
	fault, is := errors.AsType[*data.Error](err)
	if !is {
		return err
	}
	return errors.New(strings.Replace(err.Error(), fault.Error(), fault.Message(func(option string) string { return "--" + option }), 1))
}
