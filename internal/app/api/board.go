package api

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"taquin/internal/app/report"
	"taquin/internal/app/scramble"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// Description is what can be said of a board without a search.
type Description struct {
	report.Asked
	GoalName string `json:"goal_name"`
	// TileCosts are by the tiles' numbers.
	TileCosts map[int]float64 `json:"tile_costs,omitempty"`
	// OneGoal fills the open cells of Goal.
	OneGoal  []int  `json:"one_goal,omitempty"`
	Solvable bool   `json:"solvable"`
	Message  string `json:"message,omitempty"`
	// Reachable names the goals that an unsolvable board can reach.
	Reachable  []string `json:"reachable,omitempty"`
	Partitions []string `json:"partitions"`
	// TooLarge says that only an algorithm for any size takes the board.
	TooLarge bool `json:"too_large,omitempty"`
	// Unbuilt gives the bytes of those partitions that a request would have to build first, and that are not small.
	Unbuilt map[string]int64 `json:"unbuilt,omitempty"`
}

func (j *job) describe() (any, error) {
	game, size := j.game, j.Board.Size()
	reason := game.WhyUnsolvable(j.Board)
	d := Description{Asked: report.Ask("", j.Question), Solvable: reason == "", Message: reason}
	d.Partitions, d.Unbuilt = j.partitions(j.Goal)
	d.TooLarge = len(d.Partitions) == 0
	if game.Kind != 0 {
		d.Partitions, d.Unbuilt = []string{}, nil
	}
	for _, name := range []string{"last", "first", "snail"} {
		named, err := puzzle.Goal(name, size)
		if err == nil && d.GoalName == "" && slices.Equal(game.Labels(named), d.Goal) {
			d.GoalName = name
		}
		if err == nil && !d.Solvable && puzzle.Solvable(j.Board, named) {
			d.Reachable = append(d.Reachable, name)
		}
	}
	if game.Has(rules.OpenCells) {
		d.OneGoal = game.Labels(j.Goal)
	}
	if game.Has(rules.Costs) {
		d.TileCosts = map[int]float64{}
		for tile := 1; tile < size.Cells(); tile++ {
			d.TileCosts[game.Label(tile)] = rules.Value(game.Cost(tile), game.Scale)
		}
	}
	return d, nil
}

func (j *job) scramble() (any, error) {
	source := scramble.NewSource(j.solver, j.game, *cmp.Or(j.asked.Seed, new(rand.Uint64())))
	if j.asked.Length == nil {
		j.Board = source.Random()
		return j.describe()
	}
	refused := j.game.Kind &^ rules.Walls
	if refused != 0 {
		return nil, Invalidf("%v", refused.Refusal("length: a scramble of a proven length"))
	}
	if err := j.start(); err != nil {
		return nil, err
	}
	source.Options = j.options
	made, err := source.OfLength(j.ctx, *j.asked.Length)
	if _, refused := errors.AsType[*scramble.LengthError](err); refused {
		return nil, Invalidf("length: %v", err)
	} else if err != nil {
		return nil, err
	}
	j.Board = made.Board
	return j.describe()
}
