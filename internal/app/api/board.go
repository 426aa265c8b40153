package api

import (
	"errors"
	"math/rand/v2"

	"taquin/data"
	"taquin/internal/app/scramble"
	"taquin/puzzle"
)

// Description is what can be said of a board without a search.
type Description struct {
	Size     string `json:"size"`
	Board    []int  `json:"board"`
	Goal     []int  `json:"goal"`
	GoalName string `json:"goal_name"`
	Solvable bool   `json:"solvable"`
	Message  string `json:"message,omitempty"`
	// Reachable names the goals that an unsolvable board can reach.
	Reachable  []string `json:"reachable,omitempty"`
	Partitions []string `json:"partitions"`
	// Unbuilt gives the bytes of those partitions that a request would have to build first, and that are not small.
	Unbuilt map[string]int64 `json:"unbuilt,omitempty"`
	// Warnings tell of text that the reader could not account for.
	Warnings []string `json:"warnings,omitempty"`
}

func (s *Service) describe(board, goal puzzle.Board) Description {
	reason := puzzle.WhyUnsolvable(board, goal)
	d := Description{
		Size: board.Size().String(), Board: board.Tiles(), Goal: goal.Tiles(), GoalName: puzzle.GoalName(goal),
		Solvable: reason == "", Message: reason,
	}
	d.Partitions, d.Unbuilt = s.partitions(goal)
	for _, name := range []string{"last", "first", "snail"} {
		if other, err := puzzle.Goal(name, goal.Size()); err == nil && !d.Solvable && puzzle.Solvable(board, other) {
			d.Reachable = append(d.Reachable, name)
		}
	}
	return d
}

func (s *Service) board(_ Client, r boardRequest) (Description, error) {
	var warnings []string
	board, goal, err := s.readProblem(r, func(doubt *data.Error) { warnings = append(warnings, worded(doubt)) })
	if err != nil {
		return Description{}, err
	}
	d := s.describe(board, goal)
	d.Warnings = warnings
	return d, nil
}

// maxProvenCells keeps scrambles to the sizes whose lengths are proven in little memory.
const maxProvenCells = 16

type scrambleRequest struct {
	goalRequest
	Length *int    `json:"length"`
	Seed   *uint64 `json:"seed"`
}

func (s *Service) scramble(client Client, r scrambleRequest) (Description, error) {
	goal, err := s.readSoleGoal(r.goalRequest)
	if err != nil {
		return Description{}, err
	}
	if r.Seed == nil {
		r.Seed = new(rand.Uint64())
	}
	source := scramble.NewSource(s.solver, goal, *r.Seed)
	if r.Length == nil {
		return s.describe(source.Random(), goal), nil
	}
	if goal.Size().Cells() > maxProvenCells {
		return Description{}, Invalidf("length: it is proven only on boards of up to %d cells", maxProvenCells)
	}
	if source.Options, err = s.options(goal, ""); err != nil {
		return Description{}, err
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
	return s.describe(made.Board, goal), nil
}
