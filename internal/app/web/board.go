package web

import (
	"errors"
	"math/rand/v2"

	"taquin/internal/app/scramble"
	"taquin/puzzle"
)

// description is what can be said of a board without a search.
type description struct {
	Size       string   `json:"size"`
	Board      []int    `json:"board"`
	Goal       []int    `json:"goal"`
	GoalName   string   `json:"goal_name"`
	Solvable   bool     `json:"solvable"`
	Message    string   `json:"message,omitempty"`
	Partitions []string `json:"partitions"`
}

func (s *Server) describe(board, goal puzzle.Board) description {
	reason := puzzle.WhyUnsolvable(board, goal)
	return description{
		Size: board.Size().String(), Board: board.Tiles(), Goal: goal.Tiles(), GoalName: puzzle.GoalName(goal),
		Solvable: reason == "", Message: reason, Partitions: s.partitions(goal),
	}
}

func (s *Server) board(_ *exchange, r boardRequest) (description, error) {
	board, goal, err := s.readProblem(r)
	if err != nil {
		return description{}, err
	}
	return s.describe(board, goal), nil
}

// maxProvenCells keeps scrambles to the sizes whose lengths are proven in little memory.
const maxProvenCells = 16

type scrambleRequest struct {
	goalRequest
	Length *int    `json:"length"`
	Seed   *uint64 `json:"seed"`
}

func (s *Server) scramble(x *exchange, r scrambleRequest) (description, error) {
	goal, err := s.readSoleGoal(r.goalRequest)
	if err != nil {
		return description{}, err
	}
	if r.Seed == nil {
		r.Seed = new(rand.Uint64())
	}
	source := scramble.NewSource(s.solver, goal, *r.Seed)
	if r.Length == nil {
		return s.describe(source.Random(), goal), nil
	}
	if goal.Size().Cells() > maxProvenCells {
		return description{}, invalidf("length: the server proves it only on boards of up to %d cells", maxProvenCells)
	}
	if source.Options, err = s.options(goal, ""); err != nil {
		return description{}, err
	}
	ctx, err := s.takeSlot(x)
	if err != nil {
		return description{}, err
	}
	made, err := source.OfLength(ctx, *r.Length)
	if _, refused := errors.AsType[*scramble.LengthError](err); refused {
		return description{}, invalidf("length: %v", err)
	} else if err != nil {
		return description{}, err
	}
	return s.describe(made.Board, goal), nil
}
