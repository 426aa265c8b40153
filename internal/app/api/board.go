package api

import (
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

func (s *Service) describe(p problem) Description {
	game, size := p.game, p.board.Size()
	reason := game.WhyUnsolvable(p.board)
	d := Description{Asked: report.Ask("", p.question()), Solvable: reason == "", Message: reason}
	d.Partitions, d.Unbuilt = s.partitions(p.goal)
	d.TooLarge = len(d.Partitions) == 0
	if game.Kind != 0 {
		d.Partitions, d.Unbuilt = []string{}, nil
	}
	for _, name := range []string{"last", "first", "snail"} {
		named, err := puzzle.Goal(name, size)
		if err == nil && d.GoalName == "" && slices.Equal(game.Labels(named), d.Goal) {
			d.GoalName = name
		}
		if err == nil && !d.Solvable && puzzle.Solvable(p.board, named) {
			d.Reachable = append(d.Reachable, name)
		}
	}
	if game.Has(rules.OpenCells) {
		d.OneGoal = game.Labels(p.goal)
	}
	if game.Has(rules.Costs) {
		d.TileCosts = map[int]float64{}
		for tile := 1; tile < size.Cells(); tile++ {
			d.TileCosts[game.Label(tile)] = rules.Value(game.Cost(tile), game.Scale)
		}
	}
	return d
}

func (s *Service) board(_ Client, r boardRequest) (Description, error) {
	p, err := s.readProblem(r)
	if err != nil {
		return Description{}, err
	}
	return s.describe(p), nil
}

// scrambleRequest needs a board only to tell which tiles are alike.
type scrambleRequest struct {
	boardRequest
	Length *int    `json:"length"`
	Seed   *uint64 `json:"seed"`
}

func (s *Service) scramble(client Client, r scrambleRequest) (Description, error) {
	read := s.readProblem
	if r.Board == "" {
		read = s.readSoleGoal
	}
	p, err := read(r.boardRequest)
	if err != nil {
		return Description{}, err
	}
	if r.Seed == nil {
		r.Seed = new(rand.Uint64())
	}
	source := scramble.NewSource(s.solver, p.game, *r.Seed)
	if r.Length == nil {
		p.board = source.Random()
		return s.describe(p), nil
	}
	if refused := p.game.Kind &^ rules.Walls; refused != 0 {
		return Description{}, Invalidf("%v", refused.Refusal("length: a scramble of a proven length"))
	}
	source.Options, err = s.options(p.goal, "")
	if err != nil {
		return Description{}, err
	}
	if p.game.Has(rules.Walls) {
		source.Options.Partition = ""
	}
	ctx, err := client.Admit()
	if err != nil {
		return Description{}, err
	}
	made, err := source.OfLength(ctx, *r.Length)
	if _, refused := errors.AsType[*scramble.LengthError](err); refused {
		return Description{}, Invalidf("length: %v", err)
	} else if err != nil {
		return Description{}, err
	}
	p.board = made.Board
	return s.describe(p), nil
}
