package search

import (
	"context"
	"slices"

	"taquin/internal/engine/catalog"
	"taquin/puzzle"
)

// BestMoves returns every move that begins an optimal solution, in the order
// Up, Left, Right, Down, with the result of solving the board. The options must
// choose a search that proves its answer optimal.
//
// The limits hold for the work as a whole, and the result's counts and time
// cover it all. With [StatusLimit] the moves are those proven so far.
func (s *Solver) BestMoves(ctx context.Context, board, goal puzzle.Board, options Options) ([]puzzle.Move, Result, error) {
	checked := options
	request, err := checked.complete()
	if err != nil {
		return nil, Result{}, err
	}
	// Quick proves small boards.
	if whyUnproven(request) != "" && request.Algorithm != &catalog.Quick {
		return nil, Result{}, invalidf("the best first moves need a search that proves its answer optimal")
	}
	result, err := s.Solve(ctx, board, goal, options)
	if err != nil || result.Status != StatusSolved || len(result.Moves) == 0 {
		return nil, result, err
	}
	if !result.Optimal {
		result.Status, result.Message = StatusLimit, "no solution was proven optimal within the limits"
		return nil, result, nil
	}
	best := []puzzle.Move{result.Moves[0]}
	// Next to the goal one move is best; a MaxDepth of 0 would mean no limit.
	for m := puzzle.Up; m <= puzzle.Down && len(result.Moves) > 1 && result.Status == StatusSolved; m++ {
		next, illegal := board.Apply(m)
		if illegal != nil || m == result.Moves[0] {
			continue
		}
		nearer, err := s.isNearer(ctx, next, goal, options, &result)
		if err != nil {
			return nil, result, err
		}
		if nearer {
			best = append(best, m)
		}
	}
	slices.Sort(best)
	return best, result, nil
}

// isNearer reports whether a neighbour is nearer to the goal than the board that
// total solves. It adds its work to total, and marks there a limit that it reaches.
func (s *Solver) isNearer(ctx context.Context, neighbour, goal puzzle.Board, options Options, total *Result) (bool, error) {
	depth := len(total.Moves) - 1
	options.MaxSolutions, options.Fallback, options.Checkpoint, options.Observe = 0, false, "", nil
	options.Improved = nil
	limits := &options.Limits
	limits.MaxDepth = depth
	if limits.Timeout > 0 {
		limits.Timeout = max(limits.Timeout-total.Elapsed, 1)
	}
	if limits.MaxNodes > 0 {
		limits.MaxNodes -= min(total.Generated, limits.MaxNodes-1)
	}
	result, err := s.Solve(ctx, neighbour, goal, options)
	if err != nil {
		return false, err
	}
	total.Generated += result.Generated
	total.Expanded += result.Expanded
	total.Elapsed += result.Elapsed
	if result.Status == StatusSolved {
		return len(result.Moves) == depth, nil
	}
	if result.LowerBound <= depth {
		total.Status, total.Message = StatusLimit, "a limit was reached before every first move was judged"
	}
	return false, nil
}
