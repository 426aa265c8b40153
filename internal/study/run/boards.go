package run

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"taquin/internal/grid/rules"
	"taquin/internal/study/findings"
	"taquin/internal/study/predict"
	"taquin/puzzle"
)

func (r *runner) chooseBoards() error {
	size, s := r.Goal.Size(), r.study
	sampled, given := r.Count > 0, len(r.Boards) > 0
	switch {
	case max(r.Count, len(r.Boards)) > MaxRuns/len(r.Heuristics):
		return fmt.Errorf("a study takes at most %d runs, which is boards times rows", MaxRuns)
	case r.All && r.game.Has(rules.OpenCells|rules.AlikeTiles):
		return (r.game.Kind & (rules.OpenCells | rules.AlikeTiles)).Refusal("a study of every board")
	case r.All && size.Cells() > maxAllCells:
		return fmt.Errorf("a %v board has too many states to take all: the limit is %d cells", size, maxAllCells)
	case r.All && !sampled && !given:
		s.Source, r.drawn = "the whole state space", predict.Space(r.Goal)
		if r.game.Has(rules.Walls) {
			r.drawn = slices.DeleteFunc(r.drawn, func(board puzzle.Board) bool { return r.game.WhyUnsolvable(board) != "" })
		}
	case sampled && !r.All && !given:
		s.Source, r.drawn = "a uniform sample", r.uniform(r.Count, r.Seed)
	case given && !r.All && !sampled:
		s.Source = cmp.Or(r.Source, "a given list")
	default:
		return errors.New("a study takes one of a count of boards, a list of them, or all")
	}
	for i, board := range r.drawn {
		s.Boards = append(s.Boards, findings.Board{ID: strconv.Itoa(i + 1), Board: board})
	}
	for i, record := range r.Boards {
		record.ID = cmp.Or(record.ID, strconv.Itoa(i+1))
		if record.Err != nil {
			return record.Err
		}
		if record.Board.Size() != size {
			return fmt.Errorf("board %s is %v, but the goal is %v", record.ID, record.Board.Size(), size)
		}
		board := findings.Board{ID: record.ID, Board: record.Board}
		// A program's record has 0 if it was given no length, and a length may be of other rules.
		if record.Length > 0 && r.game.Kind == 0 {
			board.Claimed = r.cost(record.Length)
		}
		reason := r.game.WhyUnsolvable(record.Board)
		if reason != "" {
			return fmt.Errorf("board %s cannot be studied: %s", record.ID, reason)
		}
		if r.game.For(record.Board) != r.game {
			return fmt.Errorf("board %s cannot be studied: a study has one set of walls, and its locked tiles lie in other open cells than the goal's", record.ID)
		}
		s.Boards = append(s.Boards, board)
	}
	return nil
}

func (r *runner) cost(units int) findings.Cost { return findings.CostOf(units, r.game.Scale) }

func (r *runner) uniform(count int, seed uint64) []puzzle.Board {
	rng, boards := rand.New(rand.NewPCG(seed, 0)), make([]puzzle.Board, count)
	for i := range boards {
		boards[i] = r.game.Random(rng)
	}
	return boards
}
