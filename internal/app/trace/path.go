package trace

import (
	"context"
	"errors"
	"fmt"

	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// maxPathCells bounds the cells of all the boards on a path.
const maxPathCells = 10_000_000

// ErrTooLong marks a path that has too many boards to show.
var ErrTooLong = errors.New("the path is too long to show")

// Path returns the start and the board after each of a result's moves, with g
// and the h of the search that gave the result. For a search that the solver drives, which
// has no one heuristic and takes boards of any size, h is the Manhattan distance.
func Path(ctx context.Context, solver *search.Solver, board, goal puzzle.Board, options search.Options, result search.Result) ([]search.Node, error) {
	cells := (len(result.Moves) + 1) * board.Size().Cells()
	if cells > maxPathCells {
		return nil, fmt.Errorf("%w: its boards have %d cells in all, and the limit is %d", ErrTooLong, cells, maxPathCells)
	}
	game, err := rules.New(options.Rules, goal)
	if err != nil {
		return nil, err
	}
	if result.Partition != "" {
		options.Partition = result.Partition
	}
	estimate := func(b puzzle.Board) (int, error) {
		h, _, err := solver.Estimate(ctx, b, goal, options)
		return h, err
	}
	path := []search.Node{{Board: board, H: result.H0}}
	entry := catalog.Find(options.Algorithm)
	if entry != nil && entry.Anytime {
		estimate = func(b puzzle.Board) (int, error) { return manhattan(b, goal), nil }
		path[0].H = manhattan(board, goal)
	}
	for i, step := range game.Steps(result.Moves) {
		next, err := path[i].Board.Apply(step...)
		if err != nil {
			return nil, err
		}
		h, err := estimate(next)
		if err != nil {
			return nil, err
		}
		path = append(path, search.Node{Board: next, Move: step[0], G: path[i].G + game.PathCost(path[i].Board, step), H: h})
	}
	return path, nil
}

func manhattan(board, goal puzzle.Board) int {
	sum, home := 0, goal.Positions()
	for tile, cell := range board.Positions() {
		if tile != 0 {
			sum += board.Size().Distance(cell, home[tile])
		}
	}
	return sum
}
