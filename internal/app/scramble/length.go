package scramble

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/puzzle"
	"taquin/search"
)

// proofTime is far more than any board within maxLength takes.
const proofTime = time.Hour

// maxWalledLength is within the diameter of every maze whose boards are too many to list.
const maxWalledLength = 40

// LengthError refuses a length that is out of range.
type LengthError struct {
	Size        puzzle.Size
	Length, Max int
	// Diameter reports whether no board at all is farther from the goal than Max.
	Diameter bool
}

func (e *LengthError) Error() string {
	if e.Diameter {
		return fmt.Sprintf("no %v board needs %d moves: the lengths for this goal are 0 to %d", e.Size, e.Length, e.Max)
	}
	return fmt.Sprintf("length %d is out of range: %v scrambles are proven only for lengths 0 to %d", e.Length, e.Size, e.Max)
}

// maxLength is the greatest length on offer above ListedCells cells. Longer
// boards are too rare, or take too long to prove.
func maxLength(size puzzle.Size) int {
	switch {
	case size.Cells() <= 12:
		return 45
	case size == puzzle.Size{Width: 4, Height: 4}:
		return 66
	case size.Cells() <= 16:
		return 55
	}
	return 40
}

// OfLength returns the next board whose optimal solutions have exactly length
// moves, or a [*LengthError]. Where all boards can be listed, such boards are equally likely.
func (s *Source) OfLength(ctx context.Context, length int) (Scramble, error) {
	size := s.goal.Size()
	if size.Cells() <= grid.MaxCells && s.maze.Boards(s.goal.Blank()) <= listedBoards {
		return s.fromLayers(ctx, length)
	}
	most, walk, algorithm := maxLength(size), grid.RandomWalk, search.Quick
	if s.game.Has(rules.Walls) {
		if size.Cells() > grid.MaxCells {
			return Scramble{}, invalid.Errorf("with locked tiles a length is proven only on up to %d cells", grid.MaxCells)
		}
		most, walk, algorithm = min(most, maxWalledLength), s.maze.RandomWalk, search.IDA
	}
	if length < 0 || length > most {
		return Scramble{}, &LengthError{Size: size, Length: length, Max: most}
	}
	return s.walkTo(length, walk, func(board puzzle.Board) (Scramble, error) { return s.retrace(ctx, board, algorithm, proofTime) })
}

// walkTo walks away from the goal until the board's length is the given one.
// A walk of the missing number of moves cannot overshoot. Only lengths steer
// it, so the boards do not depend on which optimal solution a search finds.
func (s *Source) walkTo(length int, walk func(puzzle.Board, int, *rand.Rand) puzzle.Board, retrace func(puzzle.Board) (Scramble, error)) (Scramble, error) {
	current := Scramble{s.goal, puzzle.Path{}, true}
	for len(current.Moves) < length {
		next, err := retrace(walk(current.Board, length-len(current.Moves), s.rng))
		if err != nil {
			return Scramble{}, err
		}
		if !next.Optimal {
			return Scramble{}, fmt.Errorf("the length of %v was not proven in time: %w", next.Board, context.DeadlineExceeded)
		}
		// An occasional step back leaves a board from which no move leads farther.
		if len(next.Moves) >= len(current.Moves) || s.rng.IntN(8) == 0 {
			current = next
		}
	}
	return current, nil
}
