package trace

import (
	"context"
	"errors"
	"fmt"

	"taquin/puzzle"
	"taquin/search"
)

// maxPathCells bounds the cells of all the boards on a path.
const maxPathCells = 10_000_000

// ErrTooLong marks a path that has too many boards to show.
var ErrTooLong = errors.New("the path is too long to show")

// Path returns the start and the board after each of a result's moves, with g
// and the h of the search that gave the result.
func Path(ctx context.Context, solver *search.Solver, board, goal puzzle.Board, options search.Options, result search.Result) ([]search.Node, error) {
	if cells := (len(result.Moves) + 1) * board.Size().Cells(); cells > maxPathCells {
		return nil, fmt.Errorf("%w: its boards have %d cells in all, and the limit is %d", ErrTooLong, cells, maxPathCells)
	}
	if result.Partition != "" {
		options.Partition = result.Partition
	}
	path := []search.Node{{Board: board, H: result.H0}}
	for i, m := range result.Moves {
		next, err := path[i].Board.Apply(m)
		if err != nil {
			return nil, err
		}
		h, err := solver.Estimate(ctx, next, goal, options)
		if err != nil {
			return nil, err
		}
		path = append(path, search.Node{Board: next, Move: m, G: i + 1, H: h})
	}
	return path, nil
}
